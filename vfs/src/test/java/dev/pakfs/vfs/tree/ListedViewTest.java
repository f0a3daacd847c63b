package dev.pakfs.vfs.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.vfs.io.PakfsException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ListedViewTest {
    private final ListedView view = new ListedView();

    @Test
    void aLaterNodeReplacesAnEarlierOneAndKeepsItsSpelling() throws PakfsException {
        ViewNode later = ViewNode.link("later", 2);
        view.add("Game/Config.ini", ViewNode.link("earlier", 1));
        view.add("GAME/CONFIG.INI", later);

        int node = view.find("game\\config.ini");
        assertThat(view.path(node)).isEqualTo("Game/Config.ini");
        assertThat(view.node(node)).isSameAs(later);
        assertThat(view.totals()).isEqualTo(new View.Totals(1, 5));
    }

    @Test
    void filesSortByTheirWholePathsAndAnEmptyFolderExists() throws PakfsException {
        for (String path : List.of("a0", "a/b", "a.txt")) {
            view.add(path, ViewNode.link("x", 1));
        }
        view.add("empty", ViewNode.folder(0700, 1));

        assertThat(Arrays.stream(view.sortedFiles(View.ROOT)).mapToObj(view::path))
                .containsExactly("a.txt", "a/b", "a0");
        assertThat(view.node(view.find("empty")).mode()).isEqualTo(0700);
    }

    @Test
    void onlyTheCaseOfAToZMakesTwoNamesOne() throws PakfsException {
        int upper = view.add("É.txt", ViewNode.link("upper", 1));
        int lower = view.add("é.txt", ViewNode.link("lower", 1));
        int alone = view.add("Файл", ViewNode.link("alone", 1));

        assertThat(List.of(view.find("É.TXT"), view.find("é.TXT"), view.find("фАЙЛ")))
                .containsExactly(upper, lower, alone)
                .doesNotHaveDuplicates();
    }
}
