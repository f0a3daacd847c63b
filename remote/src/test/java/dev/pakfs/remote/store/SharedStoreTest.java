package dev.pakfs.remote.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.net.ContentHashes;
import dev.pakfs.vfs.io.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedStoreTest {
    private final List<String> warnings = new ArrayList<>();

    @TempDir
    Path temp;

    @Test
    void whatTwoWritersPutAtOnceAThirdGets() throws IOException {
        try (Store one = open();
                Store two = open()) {
            IntStream.range(0, 3000).parallel().forEach(i -> (i % 2 == 0 ? one : two).put(key(i), value(i)));
        }
        try (Store store = open()) {
            IntStream.range(0, 3000)
                    .parallel()
                    .forEach(i -> assertThat(store.get(key(i))).isEqualTo(value(i)));
            assertThat(store.get(key(3000))).isNull();
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void aDamagedValueIsAMiss() throws IOException {
        try (Store store = open()) {
            store.put(key(1), value(1));
            store.put(key(2), value(2));
        }
        try (Stream<Path> files = Files.list(temp.resolve("values-1/packs"))) {
            Path pack = files.filter(file -> !file.toString().endsWith(".index"))
                    .findAny()
                    .orElseThrow();
            byte[] bytes = Files.readAllBytes(pack);
            bytes[0] ^= 1;
            Files.write(pack, bytes);
        }
        try (Store store = open()) {
            assertThat(store.get(key(1))).isNull();
            assertThat(store.get(key(2))).isEqualTo(value(2));
        }
    }

    @Test
    void aStoreThatCannotBeWrittenCostsOneWarning() throws IOException {
        try (Store store = open()) {
            Files.createFile(temp.resolve("values-1"));
            store.put(key(1), value(1));
        }
        assertThat(warnings).singleElement().asString().contains("cannot be written", "nothing more is shared");
    }

    private Store open() throws IOException {
        return SharedStore.open(Address.of(temp), warnings::add);
    }

    private static byte[] key(int number) {
        return ContentHashes.key("key " + number);
    }

    private static byte[] value(int number) {
        return (number + " ").repeat(number).getBytes(UTF_8);
    }
}
