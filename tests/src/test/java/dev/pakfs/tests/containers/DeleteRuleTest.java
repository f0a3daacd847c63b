package dev.pakfs.tests.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A delete record in one pakchunk, for a file in another. */
class DeleteRuleTest extends FolderTestBase {
    @ParameterizedTest
    @CsvSource({"V11, false, false", "V11, true, true", "V12, false, true"})
    void theBuildsVersionDecidesAndTheDoubtIsWarnedOf(PakVersion version, boolean hasNewIoStore, boolean stillLoads) {
        sample("pakchunk1-Windows.pak").version(version).file("G/gone", "1").write();
        sample("pakchunk0-Windows_0_P.pak").version(version).delete("G/gone").write();
        if (hasNewIoStore) {
            sample("pakchunk0-Windows.utoc").layout(IoStoreWriter.Layout.of(8)).write();
        }

        Outcome listed = Run.pakfs("ls", paks).succeeded();

        assertThat(listed.out()).isEqualTo(stillLoads ? "G/gone\n" : "");
        assertThat(listed.err()).hasLineCount(1).contains("pakchunk0-Windows_0_P.pak", "G/gone", "another pakchunk");
    }

    @ParameterizedTest
    @CsvSource({"V11, 5.5, true", "V12, 5.4, false"})
    void theEngineThatIsNamedDecides(PakVersion version, String engine, boolean stillLoads) {
        sample("pakchunk1-Windows.pak").version(version).file("G/gone", "1").write();
        sample("pakchunk0-Windows_0_P.pak").version(version).delete("G/gone").write();

        assertThat(Run.pakfs("ls", paks, "--engine", engine).succeeded().out()).isEqualTo(stillLoads ? "G/gone\n" : "");
    }

    @ParameterizedTest
    @CsvSource({"pakchunk1-Windows.pak, PakChunk1_s2-Windows_0_P.pak", "Game.pak, Mods/Other_P.pak"})
    void withinOnePakchunkBothRulesAgree(String base, String patch) {
        sample(base)
                .version(PakVersion.V12)
                .file("G/gone", "1")
                .file("G/kept", "2")
                .write();
        sample(patch).version(PakVersion.V12).delete("G/gone").write();

        assertThat(Run.pakfs("ls", paks).quietly()).isEqualTo("G/kept\n");
    }
}
