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
</tileset>
