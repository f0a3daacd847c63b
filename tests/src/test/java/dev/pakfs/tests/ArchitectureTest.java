package dev.pakfs.tests;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.pakfs.testing.Needs;
import dev.pakfs.vfs.tree.View;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the rules of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location ->
                    !location.matches(Pattern.compile(".*(/test-classes/|/dev/pakfs/(bench|samples|testing)/).*")))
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
        "api, codec vfs asset remote game",
        "mount.files, codec vfs",
        "mount.fuse, codec vfs mount.files",
        "mount.kernel, codec vfs mount.files mount.fuse",
        "mount.jnr, codec vfs mount.files mount.fuse",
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

    /** Each row has a module's packages, the lowest first. A dot stands for the module's own package. */
    @ParameterizedTest
    @CsvSource({
        "vfs, io read tree write",
        "asset, header graph convert pixel media object reference",
        "asset.object, value json schema property locale registry . compare edit",
        "remote, net fetch store . publish",
        "game, text keys source content compare query log extract view",
        "mount, files fuse kernel jnr platform daemon run doctor",
        "patch, inventory diff deep convert pack merge publish .",
        "report, . usage diff",
        "cli, print options files packages mounting patching publishing reporting ."
    })
    void packagesDependOneWay(String module, String order) {
        List<String> packages = Stream.of(order.split(" "))
                .map(name -> "dev.pakfs." + module + (name.equals(".") ? "" : "." + name + ".."))
                .toList();
        for (int lower = 0; lower < packages.size() - 1; lower++) {
            noClasses()
                    .that()
                    .resideInAPackage(packages.get(lower))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(
                            packages.subList(lower + 1, packages.size()).toArray(String[]::new))
                    .check(PRODUCT);
        }
    }

    /** This also holds the packages that the table above does not list. */
    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.pakfs.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void everyPackageSaysWhatItIsFor() throws IOException {
        assertThat(sourceFiles("main").map(Path::getParent).distinct())
                .filteredOn(folder -> !Files.exists(folder.resolve("package-info.java")))
                .isEmpty();
    }

    /** Tests count too. A nested class is known by its outer one, so it may repeat a name. */
    @Test
    void noTwoClassesShareAName() throws IOException {
        assertThat(sourceFiles("{main,test}").map(file -> file.getFileName().toString()))
                .filteredOn(name -> !name.equals("package-info.java"))
                .hasSizeGreaterThan(300)
                .doesNotHaveDuplicates();
    }

    @Test
    void noCodeAsksWhichKindOfViewItHas() {
        assertThat(PRODUCT.stream()
                        .flatMap(type -> type.getInstanceofChecks().stream())
                        .filter(check -> check.getRawType().isAssignableTo(View.class)))
                .isEmpty();
    }

    @Test
    void onlyTheJnrBackEndKnowsJnrFuse() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.pakfs.mount.jnr")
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

    private static Stream<Path> sourceFiles(String kinds) throws IOException {
        PathMatcher sources = Needs.ROOT.getFileSystem().getPathMatcher("glob:*/src/" + kinds + "/java/**.java");
        List<Path> files = new ArrayList<>();
        for (File module : Needs.ROOT.toFile().listFiles(folder -> new File(folder, "pom.xml").exists())) {
            try (Stream<Path> below = Files.walk(module.toPath().resolve("src"))) {
                below.filter(file -> sources.matches(Needs.ROOT.relativize(file)))
                        .forEach(files::add);
            }
        }
        return files.stream();
    }
}
