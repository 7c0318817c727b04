// Gamepads, which a browser shows only once a button has been pressed.

/** In the order of the standard mapping. */
const padButtons = [
    'South', 'East', 'West', 'North', 'LeftShoulder', 'RightShoulder', 'LeftTrigger', 'RightTrigger', 'Back', 'Start',
    'LeftStick', 'RightStick', 'Up', 'Down', 'Left', 'Right', 'Guide'
];
const padAxes = [
    ['LeftStickLeft', 'LeftStickRight'], ['LeftStickUp', 'LeftStickDown'], ['RightStickLeft', 'RightStickRight'],
    ['RightStickUp', 'RightStickDown']
];
/** For each player, null or the gamepad's `index` and the `values` that the game has heard. */
let seats = [];

function resetGamepads(players) {
    seats = Array(players).fill(null);
}

function connectedGamepads() {
    try {
        return [...navigator.getGamepads()].filter(pad => pad?.connected);
    } catch {
        return [];  // A page that frames the game may forbid them.
    }
}

function pollGamepads() {
    const pads = connectedGamepads();
    seats.forEach((seat, player) => {
        if (!seat || pads.some(pad => pad.index === seat.index)) return;
        seats[player] = null;
        send({type: 'gamepad', player, connected: false});
    });
    for (const pad of pads) {
        let player = seats.findIndex(seat => seat?.index === pad.index);
        if (player < 0) {
            player = seats.indexOf(null);
            if (player < 0) continue;
            seats[player] = {index: pad.index, values: {}};
            send({type: 'gamepad', player, connected: true});
        }
        const {values} = seats[player];
        const set = (name, raw) => {
            const value = Math.min(1, Math.max(0, raw || 0));
            if (value !== (values[name] ?? 0)) send({type: 'button', name: `Pad${name}`, value, player});
            values[name] = value;
        };
        padButtons.forEach((name, index) => {
            const button = pad.buttons[index];
            set(name, name.endsWith('Trigger') ? button?.value : Number(button?.pressed));
        });
        padAxes.forEach(([negative, positive], index) => {
            set(negative, -pad.axes[index]);
            set(positive, pad.axes[index]);
        });
    }
}

page.rumble = ({low, high, seconds, player}) => {
    const chosen = player < 0 ? seats : [seats[player]];
    const pads = connectedGamepads().filter(
        pad => pad.vibrationActuator?.playEffect && chosen.some(seat => seat?.index === pad.index));
    // Browsers refuse more than five seconds.
    const effect = {duration: Math.min(seconds, 5) * 1000, strongMagnitude: low, weakMagnitude: high};
    for (const pad of pads) pad.vibrationActuator.playEffect('dual-rumble', effect).catch(() => {});
    return pads.length > 0;
};
