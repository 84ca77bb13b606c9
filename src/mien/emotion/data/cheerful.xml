<?xml version="1.0" encoding="UTF-8"?>
<DERModel version="1" extends="balanced"
          description="In a good mood, and stays happy for long">
  <module name="mood">
    <dimension name="tension" rest="35"/>
    <dimension name="energy" rest="65"/>
  </module>
  <module name="emotions">
    <dimension name="happiness" sustain="8" decay="90"/>
    <dimension name="sadness" sustain="5" decay="50"/>
  </module>
</DERModel>
