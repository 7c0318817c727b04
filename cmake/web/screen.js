// The canvas has one pixel for each of the display's, so the browser scales nothing.

const context = canvas.getContext('2d', {alpha: false});
/** What the browser has said of the canvas's size in the display's pixels. Safari does not say. */
let exactSize;
let lastState = '';
let wantsFullscreen = false;

if ('devicePixelContentBoxSize' in ResizeObserverEntry.prototype) {
    new ResizeObserver(([entry]) => [exactSize] = entry.devicePixelContentBoxSize)
        .observe(canvas, {box: 'device-pixel-content-box'});
}

function screenState() {
    const {width, height} = canvas.getBoundingClientRect();
    // The exact size comes a frame late, and ignores an emulated pixel ratio.
    const pixels = (length, exact) =>
        Math.abs(exact - length * devicePixelRatio) <= 1 ? exact : Math.round(length * devicePixelRatio);
    const pixelsWide = pixels(width, exactSize?.inlineSize), pixelsHigh = pixels(height, exactSize?.blockSize);
    return {
        type: 'state',
        width: Math.round(width),
        height: Math.round(height),
        pixelsWide,
        pixelsHigh,
        scale: devicePixelRatio,
        refreshHz,
        fullscreen: document.fullscreenElement === root,
        visible: !document.hidden && pixelsWide > 0 && pixelsHigh > 0,
        focused: document.hasFocus() && !document.hidden,
    };
}

function pollScreen() {
    const state = screenState(), text = JSON.stringify(state);
    if (text !== lastState) send(state);
    lastState = text;
}

page.show = (image, width) => {
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== image.height) canvas.height = image.height;
    context.putImageData(image, 0, 0);
};

page.setFullscreen = on => {
    wantsFullscreen = on;
    if (on && !document.fullscreenElement) {
        // If this is refused, the next key or click tries again.
        root.requestFullscreen?.().catch(() => {});
    } else if (!on && document.fullscreenElement === root) {
        document.exitFullscreen();
    }
};
onGesture.push(() => wantsFullscreen && page.setFullscreen(true));
document.addEventListener('fullscreenchange', () => wantsFullscreen = false);

page.setTitle = title => void (document.title = title);
page.setCursorVisible = visible => void (canvas.style.cursor = visible ? '' : 'none');

page.setIcon = (image, width) => {
    const icon = makeElement('canvas', {width, height: image.height});
    icon.getContext('2d').putImageData(image, 0, 0);
    document.querySelector('link[rel=icon]')?.remove();
    document.head.append(makeElement('link', {rel: 'icon', href: icon.toDataURL()}));
};
