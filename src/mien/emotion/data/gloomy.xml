<?xml version="1.0" encoding="UTF-8"?>
<DERModel version="1" extends="balanced"
          description="Low in energy: joy is faint and brief, and sadness lingers">
  <emotional_perception>
    <dynamic_filter>
      <function name="temper" selective_para="name" selective_value="sadness">
        <gain>1.2</gain>
      </function>
    </dynamic_filter>
  </emotional_perception>
  <module name="mood">
    <dimension name="tension" rest="45"/>
    <dimension name="energy" rest="22"/>
  </module>
  <module name="emotions">
    <dimension name="happiness" sustain="3" decay="25"/>
    <dimension name="sadness" sustain="12" decay="150"/>
  </module>
</DERModel>
