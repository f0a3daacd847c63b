package dev.pakfs.iostore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.codec.Blake3;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Our BLAKE3 against that of commons-codec. */
class ChunkHashTest {
    @Test
    void partsOfAnySizeJoinToTheHashOfTheWhole() throws PakfsException {
        var random = new Random(1);
        for (int edge : new int[] {1, 64, 128, 1024, 2048, 3072, 5120, 7168, 65_536, 31 << 13, 1 << 18, 5 << 18}) {
            for (int size = edge - 1; size <= edge + 1; size++) {
                byte[] bytes = new byte[size];
                random.nextBytes(bytes);
                byte[] expected = org.apache.commons.codec.digest.Blake3.initHash()
                        .update(bytes)
                        .doFinalize(20);

                assertThat(ChunkHash.BLAKE3.of(Content.of(bytes)))
                        .as("%d bytes", size)
                        .isEqualTo(expected);
                for (int part : new int[] {1024, 4096, 65_536}) {
                    var hash = new Blake3();
                    for (int at = 0; at < size; at += part) {
                        hash.add(Blake3.part(Arrays.copyOfRange(bytes, at, at + part), Math.min(part, size - at), at));
                    }
                    assertThat(hash.finish(20))
                            .as("%d bytes in parts of %d", size, part)
                            .isEqualTo(expected);
                }
            }
        }
    }
}
