package dev.pakfs.tests.patch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pakfs.pak.PakVersion;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.PackTestBase;
import dev.pakfs.tests.support.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Memory grows only in step with the number of files: 256 MB for each 200,000, even if all of them change. */
class ManyFilesTest extends PackTestBase {
    // -Dpakfs.files=2000000 tries ten times the files in ten times the heap.
    private static final int FILES = Integer.getInteger("pakfs.files", 200_000);

    @Test
    void packDiffAndPatchStayWithinTheirHeap() {
        assumeTrue(Needs.all(), "it takes a minute, and runs with --all");
        Path old = build("old", "file", "a");

        assertThat(inSmallHeap("pack", old, "-o", at("packed/G.utoc"), "--engine", "5.6")
                        .quietly())
                .contains(" files");
        assertThat(inSmallHeap("diff", old, build("renamed", "other", "a")).out())
                .contains("0 changed, " + FILES + " renamed");
        assertThat(inSmallHeap("patch", at("packed"), build("edited", "file", "b"), "-o", at("patch"))
                        .quietly())
                .contains("equals the new one");
    }

    private Path build(String folder, String name, String salt) {
        Sample pak = Sample.at(at(folder), "G.pak").version(PakVersion.V8B);
        IntStream.range(0, FILES)
                .forEach(i -> pak.file(
                        "G/Content/Flat/%s_with_a_longish_name_%07d.ubulk".formatted(name, i),
                        salt + String.valueOf(i).repeat(10)));
        return pak.write();
    }

    private static Outcome inSmallHeap(Object... arguments) {
        return Run.program(
                "env",
                "PAKFS_JAVA_OPTS=-Xmx" + 256L * FILES / 200_000 + "m",
                Run.LAUNCHER,
                List.of(arguments),
                "--no-store");
    }
}
