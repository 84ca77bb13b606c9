<?xml version="1.0" encoding="UTF-8"?>
<!-- What the face does for each meaning. Give a file with your changes to the dictionary option. -->
<dictionary version="1">

  <!-- The whole face, when an impulse sets off an activation. -->
  <emotional_expression name="happiness" pauses_speech="95" weight="4">
    <FC name="mouth" action="raise_lip_corner" intensity="100"/>
    <FC name="cheeks" action="raise" intensity="80"/>
    <FC name="eyebrows" action="raise" intensity="12"/>
    <FC name="mouth" action="part" intensity="60"/>
    <FC name="mouth" action="open" intensity="17"/>
  </emotional_expression>
  <emotional_expression name="sadness" pauses_speech="90" weight="4">
    <FC name="eyebrows" action="oblique" intensity="100"/>
    <FC name="upper_eyelids" action="droop" intensity="45"/>
    <FC name="lower_eyelids" action="raise" intensity="20"/>
    <FC name="mouth" action="lower_lip_corner" intensity="100"/>
    <FC name="mouth" action="stretch_lip_corner" intensity="15"/>
    <FC name="mouth" action="raise_chin" intensity="80"/>
  </emotional_expression>
  <emotional_expression name="anger" pauses_speech="85" weight="4">
    <FC name="eyebrows" action="frown" intensity="100"/>
    <FC name="upper_eyelids" action="open" intensity="55"/>
    <FC name="lower_eyelids" action="raise" intensity="70"/>
    <FC name="nose" action="wrinkle" intensity="25"/>
    <FC name="mouth" action="raise_upper_lip" intensity="60"/>
    <FC name="mouth" action="depress_lower_lip" intensity="85"/>
    <FC name="mouth" action="stretch_lip_corner" intensity="25"/>
    <FC name="mouth" action="lower_lip_corner" intensity="25"/>
    <FC name="mouth" action="open" intensity="25"/>
  </emotional_expression>
  <emotional_expression name="fear" pauses_speech="70" weight="4">
    <FC name="eyebrows" action="raise_frown" intensity="100"/>
    <FC name="upper_eyelids" action="open" intensity="100"/>
    <FC name="lower_eyelids" action="raise" intensity="20"/>
    <FC name="mouth" action="stretch_lip_corner" intensity="100"/>
    <FC name="mouth" action="raise_upper_lip" intensity="20"/>
    <FC name="mouth" action="depress_lower_lip" intensity="70"/>
    <FC name="mouth" action="lower_lip_corner" intensity="20"/>
    <FC name="mouth" action="open" intensity="50"/>
  </emotional_expression>
  <emotional_expression name="surprise" pauses_speech="60" weight="4">
    <FC name="eyebrows" action="raise" intensity="100"/>
    <FC name="upper_eyelids" action="open" intensity="85"/>
    <FC name="mouth" action="part" intensity="20"/>
    <FC name="mouth" action="open" intensity="90"/>
  </emotional_expression>
  <emotional_expression name="disgust" pauses_speech="75" weight="4">
    <FC name="nose" action="wrinkle" intensity="100"/>
    <FC name="eyebrows" action="frown" intensity="25"/>
    <FC name="lower_eyelids" action="raise" intensity="45"/>
    <FC name="cheeks" action="raise" intensity="30"/>
    <FC name="mouth" action="raise_upper_lip" intensity="50"/>
    <FC name="mouth" action="lower_lip_corner" intensity="60"/>
    <FC name="mouth" action="raise_chin" intensity="55"/>
  </emotional_expression>
  <emotional_expression name="shame" pauses_speech="90" weight="4">
    <FC name="eyebrows" action="oblique" intensity="55"/>
    <FC name="upper_eyelids" action="droop" intensity="80"/>
    <FC name="mouth" action="press" intensity="60"/>
    <FC name="mouth" action="lower_lip_corner" intensity="25"/>
    <FC name="mouth" action="raise_chin" intensity="30"/>
  </emotional_expression>
  <emotional_expression name="pride" pauses_speech="100" weight="4">
    <FC name="mouth" action="raise_lip_corner" intensity="55"/>
    <FC name="mouth" action="press" intensity="25"/>
    <FC name="cheeks" action="raise" intensity="45"/>
    <FC name="eyebrows" action="raise_outer" intensity="25"/>
  </emotional_expression>

  <!-- Felt and unfelt emotions. The first genuine definition is also the emotion's lasting face. -->
  <comm_function name="personal reaction" constrained_by_time="no">
    <emotional_context emotion="happiness">
      <genuine_FD_definition>
        <FC name="mouth" action="raise_lip_corner" intensity="90"/>
        <FC name="cheeks" action="raise" intensity="85"/>
        <FC name="lower_eyelids" action="raise" intensity="20"/>
        <FC name="mouth" action="part" intensity="35"/>
      </genuine_FD_definition>
      <fake_FD_definition>
        <FC name="mouth" action="raise_left_lip_corner" intensity="85"/>
        <FC name="mouth" action="raise_right_lip_corner" intensity="28"/>
        <FC name="mouth" action="dimple_left_lip_corner" intensity="25"/>
      </fake_FD_definition>
    </emotional_context>
    <emotional_context emotion="sadness">
      <genuine_FD_definition>
        <FC name="eyebrows" action="oblique" intensity="100"/>
        <FC name="upper_eyelids" action="droop" intensity="45"/>
        <FC name="mouth" action="lower_lip_corner" intensity="75"/>
        <FC name="mouth" action="raise_chin" intensity="35"/>
      </genuine_FD_definition>
      <fake_FD_definition>
        <FC name="mouth" action="lower_left_lip_corner" intensity="85"/>
        <FC name="mouth" action="lower_right_lip_corner" intensity="50"/>
        <FC name="mouth" action="raise_chin" intensity="60"/>
      </fake_FD_definition>
    </emotional_context>
    <emotional_context emotion="anger">
      <genuine_FD_definition>
        <FC name="eyebrows" action="frown" intensity="100"/>
        <FC name="upper_eyelids" action="open" intensity="45"/>
        <FC name="lower_eyelids" action="raise" intensity="65"/>
        <FC name="nose" action="wrinkle" intensity="15"/>
        <FC name="mouth" action="tighten" intensity="45"/>
        <FC name="mouth" action="lower_lip_corner" intensity="25"/>
      </genuine_FD_definition>
      <fake_FD_definition>
        <FC name="left_eyebrow" action="frown" intensity="85"/>
        <FC name="right_eyebrow" action="frown" intensity="55"/>
        <FC name="mouth" action="pucker" intensity="20"/>
      </fake_FD_definition>
    </emotional_context>
    <emotional_context emotion="fear">
      <genuine_FD_definition>
        <FC name="eyebrows" action="raise_frown" intensity="100"/>
        <FC name="upper_eyelids" action="open" intensity="90"/>
        <FC name="mouth" action="stretch_lip_corner" intensity="65"/>
        <FC name="mouth" action="part" intensity="40"/>
        <FC name="mouth" action="open" intensity="15"/>
      </genuine_FD_definition>
      <fake_FD_definition>
        <FC name="eyebrows" action="raise" intensity="45"/>
        <FC name="mouth" action="stretch_left_lip_corner" intensity="80"/>
        <FC name="mouth" action="stretch_right_lip_corner" intensity="50"/>
      </fake_FD_definition>
    </emotional_context>
    <emotional_context emotion="surprise">
      <genuine_FD_definition>
        <FC name="eyebrows" action="raise" intensity="100"/>
        <FC name="upper_eyelids" action="open" intensity="75"/>
        <FC name="mouth" action="open" intensity="40"/>
      </genuine_FD_definition>
      <fake_FD_definition>
        <FC name="left_eyebrow" action="raise" intensity="100"/>
        <FC name="right_eyebrow" action="raise" intensity="65"/>
        <FC name="mouth" action="funnel" intensity="25"/>
      </fake_FD_definition>
    </emotional_context>
    <emotional_context emotion="disgust">
      <genuine_FD_definition>
        <FC name="nose" action="wrinkle" intensity="85"/>
        <FC name="eyebrows" action="frown" intensity="40"/>
        <FC name="lower_eyelids" action="raise" intensity="35"/>
        <FC name="mouth" action="raise_upper_lip" intensity="40"/>
        <FC name="mouth" action="lower_lip_corner" intensity="45"/>
      </genuine_FD_definition>
      <fake_FD_definition>
        <FC name="mouth" action="raise_left_upper_lip" intensity="85"/>
        <FC name="mouth" action="raise_right_upper_lip" intensity="25"/>
      </fake_FD_definition>
    </emotional_context>
    <emotional_context emotion="shame">
      <genuine_FD_definition>
        <FC name="eyebrows" action="oblique" intensity="55"/>
        <FC name="upper_eyelids" action="droop" intensity="70"/>
        <FC name="mouth" action="press" intensity="45"/>
        <FC name="mouth" action="lower_lip_corner" intensity="25"/>
      </genuine_FD_definition>
      <fake_FD_definition>
        <FC name="upper_eyelids" action="droop" intensity="40"/>
        <FC name="mouth" action="dimple_left_lip_corner" intensity="70"/>
      </fake_FD_definition>
    </emotional_context>
    <emotional_context emotion="pride">
      <genuine_FD_definition>
        <FC name="mouth" action="raise_lip_corner" intensity="55"/>
        <FC name="cheeks" action="raise" intensity="45"/>
        <FC name="eyebrows" action="raise_outer" intensity="25"/>
      </genuine_FD_definition>
      <fake_FD_definition>
        <FC name="mouth" action="raise_left_lip_corner" intensity="60"/>
        <FC name="mouth" action="raise_chin" intensity="35"/>
      </fake_FD_definition>
    </emotional_context>
    <emotional_context emotion="neutral">
      <genuine_FD_definition>
        <FC name="eyebrows" action="raise" intensity="20"/>
        <FC name="mouth" action="raise_lip_corner" intensity="22"/>
      </genuine_FD_definition>
      <fake_FD_definition>
        <FC name="mouth" action="press" intensity="30"/>
      </fake_FD_definition>
    </emotional_context>
  </comm_function>

  <!-- An emotion that is mentioned, not felt: one part of it, overdone. -->
  <comm_function name="portrayal" constrained_by_time="no">
    <emotional_context emotion="happiness">
      <genuine_FD_definition weight="3">
        <FC name="mouth" action="raise_lip_corner" intensity="100"/>
        <FC name="mouth" action="part" intensity="80"/>
        <FC name="eyebrows" action="raise" intensity="60"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context emotion="sadness">
      <genuine_FD_definition weight="3">
        <FC name="mouth" action="lower_lip_corner" intensity="100"/>
        <FC name="mouth" action="raise_chin" intensity="100"/>
        <FC name="eyebrows" action="raise_inner" intensity="80"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context emotion="anger">
      <genuine_FD_definition weight="3">
        <FC name="eyebrows" action="frown" intensity="100"/>
        <FC name="mouth" action="raise_upper_lip" intensity="60"/>
        <FC name="mouth" action="thrust_jaw" intensity="40"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context emotion="fear">
      <genuine_FD_definition weight="3">
        <FC name="upper_eyelids" action="open" intensity="100"/>
        <FC name="mouth" action="stretch_lip_corner" intensity="100"/>
        <FC name="mouth" action="depress_lower_lip" intensity="60"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context emotion="surprise">
      <genuine_FD_definition weight="3">
        <FC name="eyebrows" action="raise" intensity="100"/>
        <FC name="upper_eyelids" action="open" intensity="100"/>
        <FC name="mouth" action="funnel" intensity="40"/>
        <FC name="mouth" action="open" intensity="50"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context emotion="disgust">
      <genuine_FD_definition weight="3">
        <FC name="nose" action="wrinkle" intensity="100"/>
        <FC name="lower_eyelids" action="raise" intensity="60"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context>
      <genuine_FD_definition weight="3">
        <FC name="eyebrows" action="raise" intensity="90"/>
        <FC name="mouth" action="lower_lip_corner" intensity="60"/>
        <FC name="mouth" action="raise_chin" intensity="70"/>
      </genuine_FD_definition>
    </emotional_context>
  </comm_function>

  <!-- Searching for a word or a thought. The eyes look away as well. -->
  <comm_function name="thinking" constrained_by_time="no">
    <emotional_context emotion="sadness fear">
      <genuine_FD_definition>
        <FC name="eyebrows" action="oblique" intensity="70"/>
        <FC name="lower_eyelids" action="raise" intensity="30"/>
        <FC name="mouth" action="press" intensity="50"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context emotion="anger disgust">
      <genuine_FD_definition>
        <FC name="eyebrows" action="frown" intensity="80"/>
        <FC name="lower_eyelids" action="raise" intensity="70"/>
        <FC name="mouth" action="press" intensity="60"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context>
      <genuine_FD_definition>
        <FC name="left_eyebrow" action="frown" intensity="65"/>
        <FC name="right_eyebrow" action="raise_outer" intensity="55"/>
        <FC name="lower_eyelids" action="raise" intensity="45"/>
        <FC name="mouth" action="dimple_left_lip_corner" intensity="60"/>
        <FC name="mouth" action="press" intensity="40"/>
      </genuine_FD_definition>
    </emotional_context>
  </comm_function>

  <!-- On an accent. Where a context has several definitions, one is drawn. -->
  <comm_function name="emphasiser" constrained_by_time="yes">
    <emotional_context emotion="happiness">
      <genuine_FD_definition weight="1" blend="add">
        <FC name="eyebrows" action="raise" intensity="85"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context emotion="sadness">
      <genuine_FD_definition weight="1" blend="add">
        <FC name="eyebrows" action="oblique" intensity="90"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context emotion="anger">
      <genuine_FD_definition weight="1" blend="add">
        <FC name="eyebrows" action="frown" intensity="90"/>
        <FC name="upper_eyelids" action="open" intensity="80"/>
        <FC name="mouth" action="raise_upper_lip" intensity="45"/>
      </genuine_FD_definition>
      <genuine_FD_definition weight="1" blend="add">
        <FC name="eyebrows" action="frown" intensity="90"/>
        <FC name="nose" action="wrinkle" intensity="50"/>
        <FC name="lower_eyelids" action="raise" intensity="50"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context emotion="fear">
      <genuine_FD_definition weight="1" blend="add">
        <FC name="eyebrows" action="raise_frown" intensity="90"/>
        <FC name="upper_eyelids" action="open" intensity="70"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context emotion="disgust">
      <genuine_FD_definition weight="1" blend="add">
        <FC name="nose" action="wrinkle" intensity="70"/>
        <FC name="eyebrows" action="frown" intensity="50"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context>
      <genuine_FD_definition weight="1" blend="add">
        <FC name="eyebrows" action="raise" intensity="80"/>
        <FC name="upper_eyelids" action="open" intensity="25"/>
      </genuine_FD_definition>
      <genuine_FD_definition weight="1" blend="add">
        <FC name="left_eyebrow" action="raise" intensity="85"/>
        <FC name="right_eyebrow" action="raise" intensity="65"/>
        <FC name="upper_eyelids" action="open" intensity="15"/>
      </genuine_FD_definition>
    </emotional_context>
  </comm_function>

  <!-- At the end of a question, and a little beyond. -->
  <comm_function name="question marker" constrained_by_time="no">
    <emotional_context emotion="sadness">
      <genuine_FD_definition weight="1" blend="add">
        <FC name="eyebrows" action="raise" intensity="55"/>
        <FC name="eyebrows" action="oblique" intensity="70"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context emotion="anger disgust">
      <genuine_FD_definition weight="1" blend="add">
        <FC name="eyebrows" action="frown" intensity="70"/>
        <FC name="upper_eyelids" action="open" intensity="70"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context emotion="fear">
      <genuine_FD_definition weight="1" blend="add">
        <FC name="eyebrows" action="raise_frown" intensity="90"/>
        <FC name="upper_eyelids" action="open" intensity="60"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context>
      <genuine_FD_definition weight="1" blend="add">
        <FC name="eyebrows" action="raise" intensity="95"/>
        <FC name="upper_eyelids" action="open" intensity="25"/>
      </genuine_FD_definition>
    </emotional_context>
  </comm_function>

  <!-- A punctuator, in the silence after a phrase. -->
  <comm_function name="pause marker" constrained_by_time="yes">
    <emotional_context emotion="happiness">
      <genuine_FD_definition weight="1" blend="add">
        <FC name="mouth" action="raise_lip_corner" intensity="60"/>
        <FC name="cheeks" action="raise" intensity="50"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context emotion="sadness">
      <genuine_FD_definition weight="1" blend="add">
        <FC name="mouth" action="raise_chin" intensity="60"/>
        <FC name="upper_eyelids" action="droop" intensity="70"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context emotion="anger">
      <genuine_FD_definition weight="1" blend="add">
        <FC name="mouth" action="press" intensity="70"/>
        <FC name="mouth" action="raise_chin" intensity="35"/>
        <FC name="lower_eyelids" action="raise" intensity="40"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context emotion="fear">
      <genuine_FD_definition weight="1" blend="add">
        <FC name="mouth" action="stretch_lip_corner" intensity="50"/>
        <FC name="upper_eyelids" action="open" intensity="40"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context emotion="disgust">
      <genuine_FD_definition weight="1" blend="add">
        <FC name="mouth" action="raise_left_upper_lip" intensity="55"/>
        <FC name="mouth" action="lower_lip_corner" intensity="40"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context emotion="surprise">
      <genuine_FD_definition weight="1" blend="add">
        <FC name="eyebrows" action="raise" intensity="50"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context>
      <genuine_FD_definition weight="1" blend="add">
        <FC name="mouth" action="raise_lip_corner" intensity="22"/>
        <FC name="cheeks" action="raise" intensity="15"/>
      </genuine_FD_definition>
      <genuine_FD_definition weight="1" blend="add">
        <FC name="mouth" action="dimple_lip_corner" intensity="22"/>
        <FC name="mouth" action="press" intensity="18"/>
      </genuine_FD_definition>
    </emotional_context>
  </comm_function>

  <!-- A new topic begins. -->
  <comm_function name="story organisation" constrained_by_time="yes">
    <emotional_context emotion="sadness fear">
      <genuine_FD_definition weight="1" blend="add">
        <FC name="eyebrows" action="raise_inner" intensity="80"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context emotion="anger disgust">
      <genuine_FD_definition weight="1" blend="add">
        <FC name="eyebrows" action="frown" intensity="60"/>
        <FC name="upper_eyelids" action="open" intensity="40"/>
      </genuine_FD_definition>
    </emotional_context>
    <emotional_context>
      <genuine_FD_definition weight="1" blend="add">
        <FC name="eyebrows" action="raise" intensity="70"/>
        <FC name="upper_eyelids" action="open" intensity="35"/>
      </genuine_FD_definition>
    </emotional_context>
  </comm_function>

  <!-- A need of the body: wetting the lips. Blinks come by themselves. -->
  <comm_function name="manipulator" constrained_by_time="yes">
    <emotional_context>
      <genuine_FD_definition>
        <FC name="mouth" action="suck" intensity="70"/>
        <FC name="mouth" action="press" intensity="40"/>
      </genuine_FD_definition>
    </emotional_context>
  </comm_function>
</dictionary>
