<!-- The structure of figures 4-6 to 4-8, with their slips, and no value that they do not print. -->
<DERModel>
  <module name="mood">
    <dimension name="tension"/>
    <dimension name="energy"/>
  </module>
  <module name="emotions">
    <dimension name="happiness">
      <filters>
        <dynamic_filter>
          <function name="Happ. Stim." type="sigmoid" input_type="stimulus" selective_para="name"
                    selective_value="happiness" input_para="peak intensity">
            <gain>100</gain>
            <down_up_shift>0</down_up_shift>
            <right_left_shift>60</right_left_shift>
            <slope_steepness>20</slope_steepness>
          </function>
          <influence>
            <influenced_parameter>right_left_shift</influenced_parameter>
            <operation>addition</operation>
            <inflencing_factor>1</inflencing_factor>
            <influencing_source type="dimension" operation="abosulte maximum">
              <function type="sigmoid" input_type="dimension" selective_para="name"
                        selective_value="anger" input_para="intensity"/>
              <function type="sigmoid" input_type="dimension" selective_para="name"
                        selective_value="fear" input_para="intensity"/>
            </influencing_source>
          </influence>
        </dynamic_filter>
        <dynamic_filter>
          <function name="Fear Stim." type="sigmoid" filter_what="stimulus" selective_para="name"
                    selective_value="fear" input_para="peak intensity"/>
          <influence/>
        </dynamic_filter>
      </filters>
    </dimension>
    <dimension name="anger"/>
    <dimension name="fear"/>
  </module>
  <module name="behaviour activations">
    <emotional_perception/>
    <dimension name="Happy"/>
    <dimension name="Angry"/>
  </module>
</DERModel>
