package dev.pakfs.game.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.game.source.Priorities;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.LooseFiles;
import dev.pakfs.vfs.tree.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModWarningsTest {
    private static final String FILE = "Demo/Content/Data/a.json";

    @ParameterizedTest
    @CsvSource({
        "Data/a.json, none of its files lies under a top-level folder of the base (Demo)",
        "edit/Demo/Content/Data/a.json, none of its files lies under",
        "Demo/Data/a.json, it only adds files"
    })
    void aMisplacedFileIsToldWhereItBelongs(String path, String cause) throws IOException {
        Layer base = layer("base.pak", FILE);
        Layer mod = layer("Mod_P.pak", path);

        assertThat(ModWarnings.in(tree(base, mod)))
                .singleElement()
                .asString()
                .contains("Mod_P.pak: " + cause, "To override " + FILE);
    }

    @Test
    void aModThatWorksGetsNoWarning() throws IOException {
        Layer base = layer("base.pak", FILE);
        Layer mod = layer("Mod_P.pak", FILE, "Demo/Content/new.json");

        assertThat(ModWarnings.in(tree(base, mod))).isEmpty();
        assertThat(ModWarnings.overridesNothing(tree(base), tree(mod), "mod")).isEmpty();
        assertThat(ModWarnings.nameLoses(tree(base), tree(mod), Path.of("Mod_P.pak")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "pakchunk0.pak, Cool.pak, Cool_P.pak",
        "Game_P.pak, Cool_P.pak, Cool_1_P.pak",
        "Game_7_P.pak, Cool_2_P.utoc, Cool_8_P.utoc"
    })
    void aNameThatLosesIsToldTheLowestThatWins(String rival, String name, String better) throws IOException {
        Tree base = tree(layer(rival, FILE));

        assertThat(ModWarnings.nameLoses(base, tree(layer(name, FILE)), Path.of(name)))
                .get()
                .asString()
                .contains("call it " + better);
        assertThat(ModWarnings.nameLoses(base, tree(layer(better, FILE)), Path.of(better)))
                .isEmpty();
    }

    private static Tree tree(Layer... layers) {
        return Tree.merge(List.of(layers), false, line -> {});
    }

    /** Stands for a pak with empty files. */
    private static Layer layer(String name, String... paths) throws IOException {
        var names = new EntryNames(name, "");
        for (String path : paths) {
            names.add(path);
        }
        var pak = new LooseFiles() {
            @Override
            public Addressing addressing() {
                return Addressing.PATH;
            }

            @Override
            public EntryNames names() {
                return names;
            }

            @Override
            public long size(int entry) {
                return 0;
            }

            @Override
            public long modified(int entry) {
                return 0;
            }

            @Override
            public Content open(int entry) {
                return Content.of(new byte[0]);
            }
        };
        return new Layer(name, pak, Priorities.ofContainer(name), name);
    }
}
