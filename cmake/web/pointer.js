// The mouse, pens and fingers.

/** In the order of the bits of PointerEvent.buttons. */
const mouseButtons = ['MouseLeft', 'MouseRight', 'MouseMiddle', 'MouseBack', 'MouseForward'];
/** In the order of weft::TouchPhase. */
const pointerPhases = ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'];
let mouseButtonsDown = 0;

function onPointer(event) {
    const box = canvas.getBoundingClientRect();
    if (box.width === 0 || box.height === 0) return;
    const x = (event.clientX - box.left) * canvas.width / box.width;
    const y = (event.clientY - box.top) * canvas.height / box.height;
    if (event.pointerType === 'touch') {
        return send({type: 'touch', phase: pointerPhases.indexOf(event.type), finger: event.pointerId >>> 0, x, y});
    }
    if (event.type !== 'pointercancel') send({type: 'mouse', x, y});
    mouseButtons.forEach((name, bit) => {
        if ((event.buttons ^ mouseButtonsDown) >> bit & 1) send({type: 'button', name, value: event.buttons >> bit & 1});
    });
    mouseButtonsDown = event.buttons;
}

for (const type of pointerPhases) listen(canvas, type, onPointer);

listen(canvas, 'pointerdown', event => {
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    takeKeyboard();
});
// A phone shows its keyboard only for a field that is focused by a tap.
listen(canvas, 'click', takeKeyboard);
listen(canvas, 'pointerleave', event => event.pointerType === 'touch' || send({type: 'mouseLeft'}));

// These would select, move the focus, go back a page, or open a menu.
for (const type of ['mousedown', 'mouseup', 'contextmenu']) listen(canvas, type, event => event.preventDefault());

listen(canvas, 'wheel', event => {
    if (event.ctrlKey) return;
    event.preventDefault();
    // In pixels, lines or pages.
    const notch = [100, 3, 1][event.deltaMode];
    send({type: 'wheel', x: event.deltaX / notch, y: -event.deltaY / notch});
});
