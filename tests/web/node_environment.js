// Gives a test program the variables that Node was started with, and its own folder to work in.
process.chdir(__dirname);
Module.preRun = [() => Object.assign(ENV, process.env)];
