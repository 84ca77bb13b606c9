<?xml version="1.0" encoding="UTF-8"?>
<!-- Where the skin changes colour. Places are millimetres in face space; see docs/skin.md. -->
<masks version="1">
  <mask name="cheeks" curve="blush.cheeks" colour="#ffc9d3" fadeoff="38">
    <spot x="47" y="-35" width="20" height="8" both="yes"/>
    <spot x="0" y="-24" width="8" height="2" weight="0.45"/>
    <spot x="140" y="-15" width="26" height="44" both="yes" weight="0.8"/>
  </mask>
  <mask name="face" curve="blush.face" colour="#ffd8de" fadeoff="44">
    <spot x="0" y="-8" width="150" height="110"/>
    <spot x="140" y="-15" width="26" height="44" both="yes"/>
  </mask>
  <mask name="neck" curve="blush.neck" colour="#ffd6de" fadeoff="32">
    <spot x="0" y="-152" width="260" height="50"/>
  </mask>
  <mask name="pallor" curve="skin.pallor" colour="#fffffd" drain="0.38" fadeoff="110">
    <spot x="0" y="-20" width="300" height="190"/>
  </mask>
  <mask name="crying" curve="tears.eyes" colour="#ffd2da" fadeoff="15">
    <spot x="31" y="-4" width="26" height="8" both="yes"/>
    <spot x="0" y="-38" width="20" height="6" weight="0.7"/>
  </mask>
</masks>
