package dev.pakfs.tests;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the table in docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes") && !location.contains("/bench/"))
            .importPackages("dev.pakfs");

    @ParameterizedTest
    @CsvSource({
        "codec, codec",
        "vfs, codec",
        "pak, codec vfs",
        "iostore, codec vfs",
        "asset, codec vfs iostore",
        "remote, codec vfs",
        "game, codec vfs pak iostore asset remote",
        "api, codec vfs remote game",
        "mount.files, codec vfs",
        "mount.fuse, codec vfs mount.files",
        "mount, codec vfs asset remote game",
        "patch, codec vfs pak iostore asset remote game",
        "report, codec vfs iostore asset game patch"
    })
    void modulesDependOneWay(String module, String mayUse) {
        String[] allowed = Arrays.stream((module + " " + mayUse).split(" "))
                .map(name -> "dev.pakfs." + name + "..")
                .toArray(String[]::new);

        noClasses()
                .that()
                .resideInAPackage("dev.pakfs." + module + "..")
                .should()
                .dependOnClassesThat(resideInAPackage("dev.pakfs..").and(resideOutsideOfPackages(allowed)))
                .check(PRODUCT);
    }

    @Test
    void onlyTheBackEndsKnowFuse() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.pakfs.mount.fuse")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("ru.serce..")
                .check(PRODUCT);
    }

    @Test
    void nothingMapsAFileOrUsesUnsafe() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java.nio.MappedByteBuffer|sun.misc.Unsafe")
                .check(PRODUCT);
    }

    @Test
    void noStaticFieldIsMutable() {
        fields().that().areStatic().should().haveModifier(JavaModifier.FINAL).check(PRODUCT);
    }
}
