package dev.pakfs.bench.soak;

/** A reader or writer, whose thread repeats one step until a round ends. It reports faults to {@link SoakFindings}. */
interface SoakWorker {
    void step() throws InterruptedException;
}
