// When the game runs, and what time it sees.

/** A wait for a frame that is longer than this means that the browser held the game back. */
const longestWaitMs = 200;
let pausedMs = 0;
/** 0 until it has been measured. */
let refreshHz = 0;
const frameTimes = [];
let knowsItIsHidden = false;

page.now = () => performance.now() - pausedMs;

/** No browser says its refresh rate. This takes it from each run of frames that keeps a steady pace. */
function measureRefresh(time) {
    if (frameTimes.push(time) <= 60) return;
    const gaps = frameTimes.slice(1).map((end, index) => end - frameTimes[index]);
    frameTimes.length = 0;
    const median = [...gaps].sort((a, b) => a - b)[gaps.length >> 1];
    const steady = gaps.filter(gap => Math.abs(gap - median) < median / 4);
    const hz = 1000 * steady.length / steady.reduce((sum, gap) => sum + gap, 0);
    if (steady.length >= 0.9 * gaps.length && hz >= 20 && Math.abs(hz - refreshHz) > 0.03 * hz) refreshHz = Math.round(hz);
}

/** Gives the time of the next frame, or nothing if the tab is hidden first. */
function frameOrHiding() {
    return new Promise(resolve => {
        const finish = time => {
            cancelAnimationFrame(request);
            document.removeEventListener('visibilitychange', onHiding);
            resolve(time);
        };
        const onHiding = () => document.hidden && finish();
        const request = requestAnimationFrame(finish);
        document.addEventListener('visibilitychange', onHiding);
    });
}

/** A tab that is hidden gets one more frame, in which the game learns so, and then none until it is shown. */
async function nextFrame() {
    const start = performance.now();
    const paused = knowsItIsHidden;
    while (knowsItIsHidden && document.hidden) {
        await new Promise(resolve => document.addEventListener('visibilitychange', resolve, {once: true}));
    }
    const time = document.hidden ? undefined : await frameOrHiding();
    knowsItIsHidden = document.hidden;
    if (time !== undefined) measureRefresh(time);
    const waited = performance.now() - start;
    if (paused || waited > longestWaitMs) pausedMs += Math.max(0, waited - 1000 / (refreshHz || 60));
}

/** What the game waits for: so many milliseconds or, if they are negative, the next frame. */
function wait(milliseconds) {
    return milliseconds < 0 ? nextFrame() : new Promise(resolve => setTimeout(resolve, milliseconds));
}
