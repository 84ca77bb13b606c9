<?xml version="1.0" encoding="UTF-8"?>
<DERModel version="1" extends="balanced"
          description="Quick to anger and disgust, and slow to cool">
  <emotional_perception>
    <dynamic_filter>
      <function name="temper" selective_para="name" selective_value="anger, disgust">
        <gain>1.35</gain>
      </function>
    </dynamic_filter>
  </emotional_perception>
  <module name="mood">
    <dimension name="tension" rest="65"/>
    <dimension name="energy" rest="55"/>
  </module>
  <module name="emotions">
    <dimension name="anger" attack="0.3" sustain="8" decay="90"/>
  </module>
</DERModel>
