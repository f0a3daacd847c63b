package dev.pakfs.asset.object.locale;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.asset.FixtureBuild;
import dev.pakfs.asset.object.ObjectFixtures;
import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.samples.SampleDataFiles;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocresTest {
    @ParameterizedTest
    @CsvSource({"UE5_8, de", "UE5_8, en", "UE6_0, de"})
    void theEnginesFilesHoldTheExpectedStringsAndAreWrittenBackExactly(String engine, String culture)
            throws IOException {
        byte[] bytes;
        try (FixtureBuild build = ObjectFixtures.build(engine + "/Pak")) {
            bytes = ObjectFixtures.file(
                    build,
                    "CUE4ParseFixtures/Content/Localization/CUE4ParseFixtures/" + culture
                            + "/CUE4ParseFixtures.locres");
        }

        Locres locres = Locres.read(bytes, "a.locres");

        List<String> found = new ArrayList<>();
        for (Locres.Namespace namespace : locres.namespaces()) {
            for (Locres.Translation entry : namespace.translations()) {
                found.add(String.join(
                        "\t",
                        culture,
                        namespace.key().text().text(),
                        entry.key().text().text(),
                        HexFormat.of().toHexDigits(entry.sourceHash()),
                        JsonOutput.compact(entry.text())));
            }
        }
        assertThat(found)
                .isEqualTo(ObjectFixtures.table("locres.tsv").stream()
                        .filter(row -> row[0].equals(culture))
                        .map(row -> String.join("\t", row))
                        .toList());
        assertThat(locres.write()).isEqualTo(bytes);
        assertThat(locres.hasKnownHashes()).isEqualTo(engine.equals("UE5_8"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void everyVersionIsReadAndWritten(int version) throws PakfsException {
        byte[] bytes = SampleDataFiles.locres(version);

        Locres locres = Locres.read(bytes, "a.locres");

        assertThat(JsonOutput.compact(locres.texts()))
                .isEqualTo("{\"Menu\":{\"Start\":\"Los geht’s\",\"Quit\":\"Ende\"}}");
        assertThat(locres.write()).isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource({"UE5_8, 3", "UE6_0, 2"})
    void aNewKeyIsHashedAsTheEngineDoesOrLeftToIt(String engine, int version) throws IOException {
        Locres original;
        try (FixtureBuild build = ObjectFixtures.build(engine + "/Pak")) {
            original = Locres.read(
                    ObjectFixtures.file(
                            build,
                            "CUE4ParseFixtures/Content/Localization/CUE4ParseFixtures/de/CUE4ParseFixtures.locres"),
                    "a.locres");
        }
        String json = new String(original.json(), UTF_8)
                .replace(
                        "\"Unicode\": {",
                        "\"New\": {\"text\": \"Neu\", \"source\": \"Greetings from Frankfurt\"}, \"Unicode\": {");
        List<String> notes = new ArrayList<>();

        Locres edited = Locres.read(
                LocresEdit.of(json.getBytes(UTF_8), "a.json", original, notes::add)
                        .orElseThrow(),
                "a.locres");

        List<Locres.Translation> entries = edited.namespaces().get(0).translations();
        assertThat(entries.get(1).text().text()).isEqualTo("Neu");
        assertThat(entries.get(1).sourceHash()).isEqualTo(entries.get(0).sourceHash());
        assertThat(edited.version()).isEqualTo(version);
        assertThat(edited.hasKnownHashes()).isTrue();
        assertThat(notes).hasSize(original.version() - version);
    }

    @Test
    void aLocmetaListsItsCultures() throws PakfsException {
        assertThat(Locmeta.read(SampleDataFiles.locmeta(), "a.locmeta"))
                .isEqualTo(new Locmeta(1, "en", "en/Game.locres", List.of("de", "en")));
    }
}
