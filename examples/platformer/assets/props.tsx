<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="80" tileheight="96" tilecount="4" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image source="oak.png" width="80" height="96"/>
 </tile>
 <tile id="1">
  <image source="maple.png" width="80" height="96"/>
 </tile>
 <tile id="2">
  <image source="bush.png" width="40" height="20"/>
 </tile>
 <tile id="3">
  <image source="cottage.png" width="80" height="64"/>
 </tile>
</tileset>
