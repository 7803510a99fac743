<?xml version="1.0" encoding="UTF-8"?>

<screensaver name="glowlife-screensaver" _label="Glowlife">

  <command arg="--root"/>

  <number id="scene-length" type="slider" arg="--scene-length %"
          _label="Scene length" _low-label="10 seconds" _high-label="3 minutes"
          low="10" high="180" default="40"/>

  <number id="fps" type="slider" arg="--fps %"
          _label="Frame rate" _low-label="Low" _high-label="High"
          low="10" high="60" default="30"/>

  <select id="theme">
    <option id="all" _label="Changing themes"/>
    <option id="neon" _label="Neon" arg-set="--theme neon"/>
    <option id="aurora" _label="Aurora" arg-set="--theme aurora"/>
    <option id="candy" _label="Candy" arg-set="--theme candy"/>
    <option id="classic" _label="Classic" arg-set="--theme classic"/>
    <option id="colourblind" _label="Colour-blind safe" arg-set="--theme colourblind"/>
    <option id="ember" _label="Ember" arg-set="--theme ember"/>
    <option id="ocean" _label="Ocean" arg-set="--theme ocean"/>
    <option id="paper" _label="Paper" arg-set="--theme paper"/>
    <option id="phosphor" _label="Phosphor" arg-set="--theme phosphor"/>
  </select>

  <boolean id="captions" _label="Captions" arg-unset="--no-captions"/>

  <file id="patterns" _label="Folder of your own patterns" arg="--patterns %"/>

  <_description>
Conway's Game of Life and its relatives, in a show that directs itself:
soups, kaleidoscopes, colliding fleets, spaceships, breeders and a clock
that comes alive. The camera follows the action, and moves on before
a scene can turn to ash.
  </_description>
</screensaver>
