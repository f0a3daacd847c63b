package dev.pakfs.tests.patch;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.pakfs.codec.Codec;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.PackTestBase;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each pakchunk gets a patch of its own, and encrypted content keeps its key. */
class PakchunkPatchTest extends PackTestBase {
    private static final List<String> KEYS = List.of("--key", Sample.hex(1), "--key", Sample.hex(2));

    @Test
    void aLooseEditGoesIntoItsPakchunkUnderThatKey() throws IOException {
        twoChunks();
        Path edits = folder("edits", Map.of("G/dlc", "unreleased".repeat(50), "G/new", "new"));

        for (Path old : List.of(paks, snapshot(paks, KEYS))) {
            Outcome outcome =
                    run("patch", old, edits, "--partial", "-o", at("out"), KEYS).succeeded();

            assertThat(names(at("out"))).containsExactly("pakchunk0-W_0_P.pak", "pakchunk1-W_0_P.pak");
            assertThat(outcome.err()).contains("new loose files go into pakchunk0-W");
            assertThat(Run.pakfs("ls", at("out/pakchunk0-W_0_P.pak")).lines()).containsExactly("G/new");
            assertThat(Run.pakfs("info", at("out/pakchunk1-W_0_P.pak"), KEYS).out())
                    .contains("gzip");
            Run.pakfs("cat", "G/dlc", at("out/pakchunk1-W_0_P.pak"), KEY).failed(4, "key");
            assertThat(Run.pakfs("cat", "G/dlc", at("out"), KEYS).out()).isEqualTo("unreleased".repeat(50));
        }
    }

    @Test
    void aDeleteRecordGoesIntoEveryPakchunkThatHoldsTheFile() throws IOException {
        twoChunks();
        sample("Mod_P.pak").file("G/both", "modded").write();
        Path next = folder("new", Map.of("G/main", "main", "G/dlc", Sample.prose(900, 1), "G/more", "more"));

        for (Path old : List.of(paks, snapshot(paks, KEYS))) {
            JsonElement containers = run("patch", old, next, "-o", at("out"), KEYS, "--json")
                    .succeeded()
                    .json()
                    .getAsJsonObject()
                    .get("containers");

            assertThat(field(containers, "name"))
                    .containsExactly("Mod_1_P.pak", "pakchunk0-W_1_P.pak", "pakchunk1-W_1_P.pak");
            assertThat(field(containers, "deleteRecords")).containsOnly("1");
        }
    }

    @Test
    void contentThatTheNewBuildEncryptsKeepsThatKeyUnlessAsked() {
        sample("a.pak").file("G/a", "old").write();
        Sample.at(at("new"), "a.pak").encrypted(2).file("G/a", "new").write();

        assertThat(run("patch", paks, at("new"), "-o", at("out"), KEYS)
                        .succeeded()
                        .err())
                .contains("new key", "--old-keys");
        Run.pakfs("cat", "G/a", at("out")).failed(4, "key");
        run("patch", paks, at("new"), "-o", at("out"), KEYS, "--old-keys").quietly();
        assertThat(Run.pakfs("cat", "G/a", at("out")).out()).isEqualTo("new");
    }

    @Test
    void aSnapshotOfVersion1NeverGuessesAmongSeveralKeys() throws IOException {
        // Release 0.1.0 wrote this for a plain pakchunk0-W.pak with G/main and G/more, and G/dlc in pakchunk1-W.pak
        // under key 2.
        Path old = Files.write(at("first.snapshot"), Base64.getMimeDecoder().decode("""
                cGFrZnMgc25hcHNob3QNCgEAAAAfiwgAAAAAAAD/Y2RgZmBgMDRk4AJSenr6EARkMzJAABMQCwBxQWJ2ckZpXraBbrgekA0UYWZA
                BUxQGlm1IU7VMPNB4uxA7K6fm5iZx8AKZPrl56WC5VigamD0czXD7j3216NOFFvVMfMcjs53uf4ObiDUkPyiVPyGeJ374Vje/2zf
                Ks6jVau790jcsTITgRvCBjYkJScZYQYjkuNh9JUlzux8G+90vCs886JsttX+ibO9WlB8BwDy8HjeVwEAAA==
                """));
        Path edits = folder("edits", Map.of("G/dlc", "unreleased"));
        Sample.at(at("new"), "pakchunk1-W.pak")
                .encrypted(2)
                .file("G/dlc", "unreleased")
                .write();

        run("patch", old, edits, "--partial", "-o", at("out"), KEYS)
                .failed(4, "version 1", "pakchunk1-W", "new snapshot");
        run("patch", old, at("new"), "--partial", "-o", at("out"), KEYS).quietly();

        Run.pakfs("cat", "G/dlc", at("out/pakchunk1-W_0_P.pak"), KEY).failed(4, "key");
    }

    @Test
    void theRestOfAnEarlierPatchIsNotLeftToPassForThisOne() throws IOException {
        twoChunks();
        run("patch", paks, folder("first", Map.of("G/dlc", "1")), "--partial", "-o", at("out"), KEYS)
                .quietly();

        run("patch", paks, folder("second", Map.of("G/main", "2")), "--partial", "-o", at("out"), KEYS)
                .failed(5, "pakchunk1-W_0_P.pak", "earlier patch");
    }

    @Test
    void packWarnsWhereContentLosesItsKey() {
        twoChunks();
        Path locked = paks.resolve("pakchunk1-W.pak");

        assertThat(run("pack", paks, "-o", at("a.pak"), KEYS).succeeded().err())
                .contains("warning", "pakchunk1-W.pak is not encrypted");
        sample("pakchunk2-W.pak").encrypted(1).file("G/other", "other").write();
        assertThat(run("pack", locked, paks.resolve("pakchunk2-W.pak"), "-o", at("a.pak"), KEYS, "--encrypt")
                        .succeeded()
                        .err())
                .contains("pakchunk2-W.pak does not keep its own key");
        run("pack", locked, "-o", at("a.pak"), KEYS, "--encrypt").quietly();
    }

    @Test
    void packWarnsOfAnEditToALockedPakchunkOfTheBase() throws IOException {
        twoChunks();
        Path edits = folder("edits", Map.of("G/dlc", "unreleased"));

        assertThat(run("pack", edits, "--base", paks, "-o", at("a_P.pak"), KEYS)
                        .succeeded()
                        .err())
                .contains("warning", "pakchunk1-W.pak is not encrypted");
        run("pack", edits, "--base", paks, "-o", at("a_P.pak"), KEYS, "--encrypt")
                .quietly();
    }

    @Test
    void unchangedFilesOfAChangedPackageAreCopiedOrLeftOut() throws IOException {
        String header = "G/Content/A.uasset";
        Map<String, byte[]> files = new HashMap<>(Map.of(
                header, zenBytes(SampleZenHeader.UE5_6, 1, "/Game/A"), "G/Content/A.ubulk", Sample.prose(4 << 16, 1)));
        pack(folder("old", files), "-o", paks.resolve("a.utoc"), "--level", 1);
        files.put(header, zenBytes(SampleZenHeader.UE5_6, 2, "/Game/A"));
        Path next = folder("new", files);

        JsonObject whole = run("patch", paks, next, "-o", at("whole"), "--json")
                .succeeded()
                .json()
                .getAsJsonObject();
        run("patch", paks, next, "-o", at("minimal"), "--minimal").quietly();

        assertThat(whole.get("blocksCopied").getAsInt()).isEqualTo(4);
        assertThat(Run.pakfs("ls", at("minimal")).lines()).containsExactly(header);
        assertThat(diff(paks, next, "--minimal").get("patchSize").getAsLong()).isEqualTo(bytesIn(at("minimal")));
        assertThat(extracted(paks, at("minimal")))
                .isEqualTo(extracted(paks, at("whole")))
                .isEqualTo(hashes(next));
    }

    /** The locked pakchunk is the larger one. */
    private void twoChunks() {
        sample("pakchunk0-W.pak").file("G/main", "main").file("G/both", "both").write();
        sample("pakchunk1-W.pak")
                .codec(Codec.GZIP)
                .encrypted(2)
                .file("G/dlc", Sample.prose(900, 1))
                .file("G/both", "both")
                .file("G/more", "more")
                .write();
    }
}
