<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="112" columns="16">
 <image source="tiles.png" width="256" height="112"/>
 <tile id="64" type="plank"/>
 <tile id="65" type="plank"/>
 <tile id="67" type="thorns"/>
 <tile id="68" type="thorns"/>
 <tile id="80">
  <animation>
   <frame tileid="80" duration="220"/>
   <frame tileid="81" duration="220"/>
   <frame tileid="82" duration="220"/>
   <frame tileid="83" duration="220"/>
  </animation>
 </tile>
 <tile id="84">
  <animation>
   <frame tileid="84" duration="240"/>
   <frame tileid="85" duration="240"/>
   <frame tileid="86" duration="240"/>
   <frame tileid="87" duration="240"/>
  </animation>
 </tile>
 <tile id="88">
  <animation>
   <frame tileid="88" duration="260"/>
   <frame tileid="89" duration="260"/>
   <frame tileid="90" duration="260"/>
   <frame tileid="91" duration="260"/>
  </animation>
 </tile>
 <tile id="92">
  <animation>
   <frame tileid="92" duration="280"/>
   <frame tileid="93" duration="280"/>
   <frame tileid="94" duration="280"/>
   <frame tileid="95" duration="280"/>
  </animation>
 </tile>
 <tile id="96">
  <animation>
   <frame tileid="96" duration="80"/>
   <frame tileid="97" duration="80"/>
   <frame tileid="98" duration="80"/>
   <frame tileid="99" duration="80"/>
  </animation>
 </tile>
 <tile id="100">
  <animation>
   <frame tileid="100" duration="80"/>
   <frame tileid="101" duration="80"/>
   <frame tileid="102" duration="80"/>
   <frame tileid="103" duration="80"/>
  </animation>
 </tile>
 <tile id="104">
  <animation>
   <frame tileid="104" duration="80"/>
   <frame tileid="105" duration="80"/>
   <frame tileid="106" duration="80"/>
   <frame tileid="107" duration="80"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Ground" type="edge" tile="-1">
   <wangcolor name="Rock" color="#66425a" tile="51" probability="1"/>
   <wangtile tileid="0" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="1" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="2" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="3" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="4" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="5" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="6" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="7" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="8" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="9" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="10" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="11" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="12" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="13" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="14" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="15" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="16" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="17" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="18" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="19" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="20" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="21" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="22" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="23" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="24" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="25" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="26" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="27" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="28" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="29" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="30" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="31" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="32" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="33" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="34" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="35" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="36" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="37" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="38" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="39" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="40" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="41" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="42" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="43" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="44" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="45" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="46" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="47" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="48" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="49" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="50" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="52" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="53" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="54" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="56" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="57" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="58" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="60" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="61" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="62" wangid="0,0,0,0,0,0,1,0"/>
  </wangset>
 </wangsets>
</tileset>
