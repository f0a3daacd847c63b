package dev.pakfs.tests.packages;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import dev.pakfs.samples.SampleLegacyHeader;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.PackageTestBase;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What check says of single packages, and of faults that a baseline knows. */
class CheckFaultsTest extends PackageTestBase {
    @Test
    void aPackageForAnotherEngineOrAnotherKindOfContainerIsAFault() {
        zen("a.utoc", SamplePackage.of("/Game/A"), SamplePackage.of("/Game/B"));
        sample("old_P.utoc")
                .add(SamplePackage.of("/Game/A"), SampleZenHeader.UE5_3)
                .write();
        sample("mod_P.pak")
                .file("G/Content/C.uasset", SampleLegacyHeader.UE5_6.write(SamplePackage.of("/Game/C"), false))
                .file("G/Content/D.uasset", SampleZenHeader.UE5_6.write(SamplePackage.of("/Game/D"), false))
                .write();

        Outcome check = Run.pakfs("check", paks, "--json");

        JsonElement faults = check.json().getAsJsonObject().get("faults");
        assertThat(check.code()).isEqualTo(1);
        assertThat(field(faults, "package")).containsExactly("/Game/A", "/Game/C", "/Game/D");
        assertThat(field(faults, "kind")).containsOnly("layout");
        assertThat(field(faults, "problem").get(0))
                .isEqualTo("old_P.utoc has it cooked for UE 5.3, and the build is for UE 5.6 or later");
    }

    @Test
    void withABaselineOnlyNewFaultsCount() throws IOException {
        zen("a.utoc", SamplePackage.of("/Game/A", "/Engine/Gone"), SamplePackage.of("/Game/B"));
        sample("old_P.utoc")
                .add(SamplePackage.of("/Game/B"), SampleZenHeader.UE5_3)
                .write();
        // As PowerShell redirects it.
        Path known = Files.writeString(
                temp.resolve("known.json"),
                "\uFEFF" + Run.pakfs("check", paks, "--json").out(),
                UTF_16LE);

        assertThat(Run.pakfs("check", paks, "--baseline", known).quietly())
                .isEqualTo("2 packages checked, 1 missing, 1 faulty; 0 new\n");

        zen("mod_P.utoc", SamplePackage.of("/Game/C", "/Engine/Gone"));
        Outcome later = Run.pakfs("check", paks, "--baseline", known);
        assertThat(later.code()).isEqualTo(1);
        assertThat(later.out().lines())
                .containsExactly(
                        "missing package /Engine/Gone, imported by /Game/C",
                        "3 packages checked, 1 missing, 1 faulty; 1 new");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "[]", "{}", "{\"missing\": [1]}", "{\"missing\": [{}]}", "1 package checked, 0 missing"})
    void aBaselineThatCheckDidNotWriteIsRefused(String text) throws IOException {
        zen("a.utoc", SamplePackage.of("/Game/A"));

        Run.pakfs("check", paks, "--baseline", Files.writeString(temp.resolve("known"), text))
                .failed(2, "known", "--json");
    }
}
