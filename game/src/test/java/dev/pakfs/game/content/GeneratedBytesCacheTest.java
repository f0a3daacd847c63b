package dev.pakfs.game.content;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GeneratedBytesCacheTest {
    private final GeneratedBytesCache cache = new GeneratedBytesCache(25_000);
    private final List<String> generated = new ArrayList<>();

    @Test
    void theLeastRecentlyUsedFileGoesFirst() throws IOException {
        for (String name : List.of("a", "b", "a", "c", "a", "b")) {
            get(name, 10_000);
        }

        assertThat(generated).containsExactly("a", "b", "c", "b");
    }

    @Test
    void aFileOverTheBoundStaysOnlyUntilTheNext() throws IOException {
        get("large", 100_000);
        get("large", 100_000);
        get("small", 1);
        get("large", 100_000);

        assertThat(generated).containsExactly("large", "small", "large");
    }

    @Test
    void aFailureIsNotKept() throws IOException {
        assertThatThrownBy(() -> cache.get("a", () -> {
                    throw PakfsException.damaged("a", "it failed");
                }))
                .hasMessageContaining("it failed");

        assertThat(get("a", 3)).hasSize(3);
    }

    private byte[] get(String name, int size) throws IOException {
        return cache.get(name, () -> {
            generated.add(name);
            return new byte[size];
        });
    }
}
