<?xml version="1.0" encoding="UTF-8"?>
<DERModel version="1" extends="balanced"
          description="Takes bad news and shocks mildly, and gets over them soon">
  <emotional_perception>
    <dynamic_filter>
      <function name="temper" selective_para="name" selective_value="anger, fear, disgust, surprise">
        <gain>0.65</gain>
      </function>
    </dynamic_filter>
  </emotional_perception>
  <module name="mood">
    <dimension name="tension" rest="35"/>
    <dimension name="energy" rest="40"/>
  </module>
  <module name="emotions" decay="35">
    <dimension name="sadness" decay="55"/>
    <dimension name="fear" decay="30"/>
    <dimension name="disgust" decay="30"/>
  </module>
</DERModel>
