// The way through the platformer that catches every firefly.
#pragma once

#include "pilot.h"

namespace weft::test {

/// Called with a name at each sight on the way. It must let exactly one tick pass.
using Look = std::function<void(std::string_view name)>;

/// Past the meadow and over the lake, to the second lantern.
inline void reachFarShore(Pilot& pilot, const Look& look) {
    pilot.tap(Button::Enter).go(14).leap(17.5).leap(20.5).leap(23.5).leap(25).go(26.8).leap(30.5).go(34.5);
    pilot.leap(37).leap(38).go(39.7).leap(42.5).leap(44);
    look("shore");
    pilot.go(46).wait(40);
    look("lake");
    pilot.leap(45.5).leap(47.5).leap(49.5).go(50.7).leap(54).go(55.5);
}

/// From the title screen to the score.
inline void playToTheEnd(Pilot& pilot, const Look& look) {
    pilot.wait(60);
    look("title");
    reachFarShore(pilot, look);
    pilot.go(57.2).leap(61).pass(63.5).wait(8).go(61.3).leap(60.5).go(61.6).leap(65.5);
    pilot.leap(67.5).leap(71).leap(72.5).leap(76).go(77.6).leap(81).leap(82);
    look("heights");
    pilot.go(82.8).leap(86.5).leap(88).go(88.7).leap(93.5).go(95.5).leap(97.5).go(102.6).leap(105.5).leap(106.5);
    pilot.go(101.8).leap(101.8).go(104.5);
    look("last-stretch");
    pilot.tap(Button::Escape);
    look("paused");
    pilot.tap(Button::Escape);
    pilot.go(108).leap(109.6).go(110.3).leap(112.6).leap(114.2).leap(118.5);
    pilot.go(120).leap(122.5).leap(124.5).wait(10).leap(122.3).leap(122).go(122.7).leap(125.5);
    pilot.go(127.5).leap(129.5).go(136.5).wait(150);
    look("ending");
}

}  // namespace weft::test
