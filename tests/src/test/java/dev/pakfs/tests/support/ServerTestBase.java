package dev.pakfs.tests.support;

import dev.pakfs.codec.Codec;
import dev.pakfs.samples.Sample;
import java.io.IOException;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A test with a {@link Site}. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class ServerTestBase extends FolderTestBase {
    public static final int FILES = 60;

    public Site site;

    public void serve(Site.Server server) throws IOException {
        site = new Site(server, temp);
    }

    @AfterEach
    public void closeSite() throws IOException {
        if (site != null) {
            site.close();
        }
    }

    public static String path(int file) {
        return "G/Content/Asset" + file + ".uasset";
    }

    /** From 20 to 50 kB, and every tenth 700 kB. */
    public static byte[] content(int file) {
        return Sample.noise(file % 10 == 0 ? 700_000 : 20_000 + 500 * (file % FILES), file);
    }

    /** Of about 6 MB. */
    public static Sample filled(Sample container, IntFunction<byte[]> content) {
        for (int file = 0; file < FILES; file++) {
            container.file(path(file), content.apply(file));
        }
        return container.codec(Codec.ZSTD);
    }
}
