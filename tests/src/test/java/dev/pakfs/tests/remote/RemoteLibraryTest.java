package dev.pakfs.tests.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.api.Pakfs;
import dev.pakfs.codec.Codec;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.OpenFiles;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Site;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** The Java library on a build that lies on a server. */
class RemoteLibraryTest extends FolderTestBase {
    private static final byte[] LARGE = Sample.prose(1_500_000, 1);

    @Test
    void readsAUrlAndLetsGoOfItsCache() throws IOException {
        sample("a.pak").codec(Codec.ZSTD).file("G/a", LARGE).write();

        try (var site = new Site(Site.Server.NGINX, temp);
                FileSystem build = Pakfs.builder()
                        .source(site.copy(paks, "Paks") + "/a.pak")
                        .cacheFolder(site.cache)
                        .open()) {
            assertThat(Files.readAllBytes(build.getPath("G/a"))).isEqualTo(LARGE);
            assertThat(OpenFiles.ofThisProcess()).contains(site.cache.toString());
        }

        assertThat(OpenFiles.ofThisProcess()).doesNotContain(temp.toString());
    }
}
