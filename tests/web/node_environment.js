// Gives a test program the variables that Node was started with.
Module.preRun = [() => Object.assign(ENV, process.env)];
