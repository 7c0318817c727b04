// What package.cmake puts before these scripts.
declare const home: URL;
declare const manifest: any;
declare function createProgram(options: object): Promise<any>;

// JavaScript Promise Integration, which TypeScript's library lacks.
declare namespace WebAssembly {
    const Suspending: new (waitFor: Function) => Function;
    function promising(exported: Function): Function;
}
