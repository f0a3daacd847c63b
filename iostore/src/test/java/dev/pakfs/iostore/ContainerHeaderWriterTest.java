package dev.pakfs.iostore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ContainerHeaderWriterTest {
    @Test
    void everyFormReadsBackWithAllItsTables() throws PakfsException {
        List<ContainerHeader.Form> forms = new ArrayList<>(List.of(new ContainerHeader.Form(0, 16)));
        IntStream.rangeClosed(0, ContainerHeader.NEWEST)
                .forEach(version -> forms.add(ContainerHeader.Form.of(version)));
        for (ContainerHeader.Form form : forms) {
            int version = form.version();
            boolean longRow = form.rowSize() == 32;
            byte[] shaders = new byte[version == 0 ? 0 : 2 * (version == 5 ? 8 : 20)];
            new Random(version).nextBytes(shaders);
            var entry = new StoreEntry(
                    longRow ? 900 : 0,
                    version < 3 ? 7 : 0,
                    version < 3 ? 2 : 0,
                    longRow ? 4 : 0,
                    new long[] {9, -3, 5},
                    version == 0 ? 0 : 2,
                    shaders,
                    version < 4 ? null : new long[] {77, 88});
            var redirect = new ContainerHeader.Link(1, -2, version == 0 ? "" : "/Game/古い_12");
            var localized = new ContainerHeader.Link(6, version == 0 ? 3 : 0, version == 0 ? "de" : "/Game/Voice_04");
            var writer = new ContainerHeaderWriter(form);
            writer.add(-2, entry);
            writer.add(3, new StoreEntry(0, 0, 0, 0, new long[] {1}, 0, new byte[0], new long[] {88}));
            writer.addOptionalSegment(3, StoreEntry.of(0, new long[] {42}));
            writer.addRedirect(redirect);
            writer.addLocalized(localized);

            var header = new ContainerHeader(
                    new ByteReader(writer.finish(123), problem -> PakfsException.damaged(form, problem)), 123);

            assertThat(header.form()).isEqualTo(form);
            assertThat(List.of(header.packageId(0), header.packageId(1))).containsExactly(3L, -2L);
            assertThat(header.entry(1))
                    .as("%s", form)
                    .usingRecursiveComparison()
                    .isEqualTo(entry);
            assertThat(header.redirects()).containsExactly(redirect);
            assertThat(header.localized()).containsExactly(localized);
            if (version >= 2) {
                assertThat(header.optionalEntry(0).imports()).containsExactly(42);
            }
        }
    }
}
