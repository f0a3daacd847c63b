package dev.pakfs.remote.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
    private static final int READ = 64 << 10;

    private final ReadAhead readAhead = new ReadAhead();

    @Test
    void scatteredReadsFetchNothingAhead() {
        for (long at = 0; at < 100; at++) {
            assertThat(read(at * 37 % 100 * 20 * READ)).isNull();
        }
    }

    @Test
    void aReaderOfOnePackageStaysInItsEntry() {
        read(0);

        assertThat(read(READ).inEntry()).isTrue();
        assertThat(read(2 * READ).inEntry()).isTrue();
    }

    @Test
    void twoReadersOfMuchAreEachKeptMegabytesAheadInFewSteps() {
        long[] planned = new long[2];
        int plans = 0;
        for (long at = 0; at < 1000 * READ; at += READ) {
            for (int reader = 0; reader < 2; reader++) {
                ReadAhead.Plan plan = read((reader * (1L << 30)) + at);
                planned[reader] = plan == null ? planned[reader] : plan.end() - reader * (1L << 30);
                plans += plan == null ? 0 : 1;
            }
        }
        for (long end : planned) {
            assertThat(end - 1000 * READ).isBetween(4L << 20, 8L << 20);
        }
        assertThat(plans).isLessThan(100);
    }

    private ReadAhead.Plan read(long start) {
        return readAhead.onRead(start, start + READ, List.of(new PieceLayout.Span(start, READ, null, true)));
    }
}
