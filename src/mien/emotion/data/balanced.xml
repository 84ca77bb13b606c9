<?xml version="1.0" encoding="UTF-8"?>
<!-- The three-layer DER of Tanguy's thesis, section 4.3. The thesis does not print its
     parameters; these give the behaviour that it describes. Intensities run from 0 to 100, and
     durations are seconds. A function is linear, and changes the peak, unless it says otherwise. -->
<DERModel version="1" description="Feels each impulse at about its own strength">
  <impulse name="happiness" valence="1"/>
  <impulse name="sadness" valence="-1"/>
  <impulse name="anger" valence="-1"/>
  <impulse name="fear" valence="-1"/>
  <impulse name="surprise" valence="0"/>
  <impulse name="disgust" valence="-1"/>
  <impulse name="shame" valence="-1"/>
  <impulse name="pride" valence="1"/>

  <!-- Mood colours every impulse. These sigmoids pass through 0, and in a neutral mood they are
       close to y = x. A mood of the impulse's own sign steepens them, which lifts weak impulses
       most. The opposite mood flattens them. -->
  <emotional_perception>
    <dynamic_filter>
      <function name="mood on positive" type="sigmoid"
                selective_para="valence" selective_value="positive">
        <gain>320</gain>
        <down_up_shift>-160</down_up_shift>
        <right_left_shift>0</right_left_shift>
        <slope_steepness>80</slope_steepness>
      </function>
      <influence>
        <influenced_parameter>slope_steepness</influenced_parameter>
        <influencing_source operation="maximum">
          <function selective_value="mood"><gain>-0.9</gain></function>
          <function selective_value="mood"><gain>-2.1</gain></function>
        </influencing_source>
      </influence>
    </dynamic_filter>
    <dynamic_filter>
      <function name="mood on negative" type="sigmoid"
                selective_para="valence" selective_value="negative">
        <gain>320</gain>
        <down_up_shift>-160</down_up_shift>
        <right_left_shift>0</right_left_shift>
        <slope_steepness>80</slope_steepness>
      </function>
      <influence>
        <influenced_parameter>slope_steepness</influenced_parameter>
        <influencing_source operation="maximum">
          <function selective_value="mood"><gain>0.9</gain></function>
          <function selective_value="mood"><gain>2.1</gain></function>
        </influencing_source>
      </influence>
    </dynamic_filter>
  </emotional_perception>

  <!-- Each impulse moves the mood a little, and it is back at rest in ten minutes. -->
  <module name="mood" attack="4" sustain="30" decay="600" precision="0.01">
    <dimension name="tension" rest="50">
      <dynamic_filter>
        <function name="raised" selective_para="valence" selective_value="negative">
          <gain>0.05</gain>
        </function>
      </dynamic_filter>
      <dynamic_filter>
        <function name="lowered" selective_para="valence" selective_value="positive">
          <gain>-0.015</gain>
        </function>
      </dynamic_filter>
    </dimension>
    <dimension name="energy" rest="50">
      <dynamic_filter>
        <function name="raised" selective_para="valence" selective_value="positive">
          <gain>0.02</gain>
        </function>
      </dynamic_filter>
      <dynamic_filter>
        <function name="lowered" selective_para="name" selective_value="sadness">
          <gain>-0.05</gain>
        </function>
      </dynamic_filter>
    </dimension>
  </module>

  <module name="emotions" attack="0.5" sustain="5" decay="55" precision="0.1">
    <!-- An emotion resists impulses of the other sign: at full strength it takes 40% off. -->
    <emotional_perception>
      <dynamic_filter>
        <function name="resisting positive" type="linear"
                  selective_para="valence" selective_value="positive">
          <gain>1</gain>
        </function>
        <influence>
          <influenced_parameter>gain</influenced_parameter>
          <influencing_factor>-0.004</influencing_factor>
          <influencing_source operation="maximum">
            <function selective_value="anger"/>
            <function selective_value="sadness"/>
            <function selective_value="fear"/>
            <function selective_value="disgust"/>
            <function selective_value="shame"/>
          </influencing_source>
        </influence>
      </dynamic_filter>
      <dynamic_filter>
        <function name="resisting negative" type="linear"
                  selective_para="valence" selective_value="negative">
          <gain>1</gain>
        </function>
        <influence>
          <influenced_parameter>gain</influenced_parameter>
          <influencing_factor>-0.004</influencing_factor>
          <influencing_source operation="maximum">
            <function selective_value="happiness"/>
            <function selective_value="pride"/>
          </influencing_source>
        </influence>
      </dynamic_filter>
    </emotional_perception>
    <dimension name="happiness">
      <dynamic_filter>
        <function name="lowered" selective_para="valence" selective_value="negative">
          <gain>-0.9</gain>
        </function>
      </dynamic_filter>
    </dimension>
    <dimension name="sadness" attack="0.6" sustain="8" decay="80">
      <dynamic_filter>
        <function name="lowered" selective_para="valence" selective_value="positive">
          <gain>-0.7</gain>
        </function>
      </dynamic_filter>
    </dimension>
    <dimension name="anger">
      <dynamic_filter>
        <function name="lowered" selective_para="valence" selective_value="positive">
          <gain>-0.9</gain>
        </function>
      </dynamic_filter>
    </dimension>
    <dimension name="fear" attack="0.3" decay="45">
      <dynamic_filter>
        <function name="lowered" selective_para="valence" selective_value="positive">
          <gain>-0.7</gain>
        </function>
      </dynamic_filter>
    </dimension>
    <dimension name="surprise" attack="0.15" sustain="1" decay="5"/>
    <dimension name="disgust" sustain="4" decay="45">
      <dynamic_filter>
        <function name="lowered" selective_para="valence" selective_value="positive">
          <gain>-0.7</gain>
        </function>
      </dynamic_filter>
    </dimension>
    <dimension name="shame" sustain="6" decay="65">
      <dynamic_filter>
        <function name="lowered" selective_para="valence" selective_value="positive">
          <gain>-0.7</gain>
        </function>
      </dynamic_filter>
    </dimension>
    <dimension name="pride" attack="0.6" decay="50">
      <dynamic_filter>
        <function name="lowered" selective_para="valence" selective_value="negative">
          <gain>-0.9</gain>
        </function>
      </dynamic_filter>
    </dimension>
  </module>

  <module name="behaviour activations" attack="0.1" sustain="0.35" decay="0.5" precision="0.5">
    <!-- Emotions raise the thresholds of the other sign, and fear lowers that of surprise. -->
    <emotional_perception>
      <dynamic_filter>
        <function name="positive threshold" type="threshold"
                  selective_para="valence" selective_value="positive">
          <threshold>41</threshold>
        </function>
        <influence>
          <influenced_parameter>threshold</influenced_parameter>
          <influencing_factor>0.3</influencing_factor>
          <influencing_source operation="maximum">
            <function selective_value="anger"/>
            <function selective_value="sadness"/>
            <function selective_value="fear"/>
            <function selective_value="disgust"/>
            <function selective_value="shame"/>
          </influencing_source>
        </influence>
      </dynamic_filter>
      <dynamic_filter>
        <function name="negative threshold" type="threshold"
                  selective_para="valence" selective_value="negative">
          <threshold>41</threshold>
        </function>
        <influence>
          <influenced_parameter>threshold</influenced_parameter>
          <influencing_factor>0.3</influencing_factor>
          <influencing_source operation="maximum">
            <function selective_value="happiness"/>
            <function selective_value="pride"/>
          </influencing_source>
        </influence>
      </dynamic_filter>
      <dynamic_filter>
        <function name="neutral threshold" type="threshold"
                  selective_para="valence" selective_value="neutral">
          <threshold>42</threshold>
        </function>
        <influence>
          <influenced_parameter>threshold</influenced_parameter>
          <influencing_factor>-0.2</influencing_factor>
          <influencing_source>
            <function selective_value="fear"/>
          </influencing_source>
        </influence>
      </dynamic_filter>
    </emotional_perception>
    <dimension name="Happy" impulse="happiness"/>
    <dimension name="Sad" impulse="sadness"/>
    <dimension name="Angry" impulse="anger"/>
    <dimension name="Afraid" impulse="fear"/>
    <dimension name="Surprised" impulse="surprise"/>
    <dimension name="Disgusted" impulse="disgust"/>
    <dimension name="Ashamed" impulse="shame"/>
    <dimension name="Proud" impulse="pride"/>
  </module>
</DERModel>
