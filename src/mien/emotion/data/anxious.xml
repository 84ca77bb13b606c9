<?xml version="1.0" encoding="UTF-8"?>
<DERModel version="1" extends="balanced"
          description="Tense, easily startled, and stays afraid for long">
  <emotional_perception>
    <dynamic_filter>
      <function name="temper" selective_para="name" selective_value="fear, surprise">
        <gain>1.4</gain>
      </function>
    </dynamic_filter>
  </emotional_perception>
  <module name="mood">
    <dimension name="tension" rest="70"/>
    <dimension name="energy" rest="55"/>
  </module>
  <module name="emotions">
    <dimension name="fear" sustain="8" decay="100"/>
  </module>
</DERModel>
