package dev.pakfs.tests.support;

import dev.pakfs.samples.Sample;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test with a folder of its own for containers. */
public abstract class FolderTestBase {
    @TempDir
    public Path temp;

    public Path paks;

    @BeforeEach
    public void nameFolders() {
        paks = temp.resolve("Paks");
    }

    public Sample sample(String name) {
        return Sample.at(paks, name);
    }

    /** A file of the merged folder. */
    public String cat(String path, Object... more) {
        return Run.pakfs("cat", path, paks, List.of(more)).succeeded().out();
    }

    public List<String> ls(Object... more) {
        return Run.pakfs("ls", paks, List.of(more)).lines();
    }
}
