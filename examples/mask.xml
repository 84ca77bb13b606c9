<!-- One script, two performances. A happy actor's smile is genuine; a sad one's is a lopsided mask.
     Perform it once with the emotion happiness, and once with sadness. -->
<input>
  <text>
    <comm_func name="personal reaction" intensity="60">
      They gave the corner office to somebody
      <comm_func name="emphasiser" intensity="30">half my age.</comm_func>
    </comm_func>
  </text>
  <silence duration="1"/>
  <text>
    <comm_func name="personal reaction" sec_emo_context="happiness" max_nb_fd="2" intensity="60">
      And I could not be more pleased for her.
    </comm_func>
  </text>
  <silence duration="0.4"/>
  <text>
    <comm_func name="personal reaction" intensity="60">
      I have never been good at hiding things. It shows,
      <comm_func name="question marker" intensity="60">doesn't it?</comm_func>
    </comm_func>
  </text>
</input>
