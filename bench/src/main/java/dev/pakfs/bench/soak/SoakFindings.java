package dev.pakfs.bench.soak;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;

/** What all threads of a soak have checked, and what they found wrong. */
final class SoakFindings {
    private static final int MAX_FAULTS = 20;

    final LongAdder files = new LongAdder();
    final LongAdder bytes = new LongAdder();
    final LongAdder writes = new LongAdder();
    final LongAdder listings = new LongAdder();
    /** Files of a damaged container that gave an error, as they may. */
    final LongAdder refusals = new LongAdder();

    final LongAccumulator slowestNanos = new LongAccumulator(Math::max, 0);
    /** Odd from the moment that a container is damaged until it has been removed. */
    final AtomicInteger damage = new AtomicInteger();

    private final List<String> faults = new CopyOnWriteArrayList<>();

    void fault(String what) {
        if (faults.size() < MAX_FAULTS) {
            faults.add(what);
        }
    }

    List<String> faults() {
        return faults;
    }
}
