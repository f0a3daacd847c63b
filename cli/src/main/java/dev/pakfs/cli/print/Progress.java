package dev.pakfs.cli.print;

import java.io.PrintStream;
import java.util.function.LongConsumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar that counts bytes on one line, and wipes that line when it is done. With a total of 0 it shows nothing. */
public final class Progress implements LongConsumer, AutoCloseable {
    private static final int WIDTH = 78;
    // No escape sequence, since the older consoles of Windows would print it.
    private static final String WIPE = "\r" + " ".repeat(WIDTH) + "\r";

    private final PrintStream err;
    private final @Nullable ProgressBar bar;

    Progress(String task, long totalBytes, PrintStream err) {
        boolean large = totalBytes >= 10 << 20;
        this.err = err;
        this.bar = totalBytes == 0
                ? null
                : new ProgressBarBuilder()
                        .setTaskName(task)
                        .setInitialMax(totalBytes)
                        .setUnit(large ? " MiB" : " KiB", large ? 1 << 20 : 1 << 10)
                        .setStyle(ProgressBarStyle.ASCII)
                        .setUpdateIntervalMillis(200)
                        .setConsumer(new DelegatingProgressBarConsumer(line -> err.print(WIPE + line), WIDTH))
                        .build();
    }

    @Override
    public void accept(long bytes) {
        if (bar != null) {
            bar.stepBy(bytes);
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
            err.print(WIPE);
        }
    }
}
