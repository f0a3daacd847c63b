package dev.pakfs.tests.patch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.samples.Sample;
import dev.pakfs.tests.support.PackTestBase;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.tree.ChunkId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The files beside the containers of a staged build count in diff, snapshot and patch. */
class StagedPatchTest extends PackTestBase {
    private static final String MOVIE = "G/Content/Movies/new.mp4";

    @Test
    void aChangedProgramAndANewMovieCountTowardsTheSize() throws IOException {
        Path old = build("old", Map.of("Game.sh", "1"));
        Path next = build("new", Map.of("Game.sh", "2", MOVIE, Sample.noise(30_000, 1)));

        for (Path before : List.of(old, snapshot(old))) {
            run("diff", before, next, "--max-size", "1K").failed(1, "--max-size");
            assertThat(field(diff(before, next).get("files"), "path")).containsExactly(MOVIE, "Game.sh");
        }
        assertThat(run("diff", old.resolve("G/Content/Paks"), next).succeeded().err())
                .contains("staged files", "not compared");
    }

    @Test
    void linksModesAndRemovalsShipAndASecondRunReplacesTheFirst() throws IOException {
        Path old = build("old", Map.of("Game.sh", "same", "gone", "old", "lib.so.1", "1"));
        Path next = build("new", Map.of("Game.sh", "same", "lib.so.1", "1", MOVIE, "movie"));
        assertThat(next.resolve("Game.sh").toFile().setExecutable(true)).isTrue();
        Files.createSymbolicLink(next.resolve("lib.so"), Path.of("lib.so.1"));
        run("patch", old, next, "-o", at("out")).quietly();
        Files.delete(next.resolve(MOVIE));

        run("patch", snapshot(old), next, "-o", at("out")).quietly();

        assertThat(names(at("out"))).containsExactly("pakfs-patch.json", "staged");
        assertThat(names(at("out/staged"))).containsExactly("Game.sh", "lib.so");
        assertThat(at("out/staged/Game.sh")).isExecutable();
        assertThat(Files.readSymbolicLink(at("out/staged/lib.so"))).hasToString("lib.so.1");
        Run.pakfs("snapshot", old, at("out"), "-o", at("patched")).succeeded();
        assertThat(run("diff", at("patched"), next).quietly()).startsWith("No content changed");
    }

    @Test
    void aChangedGlobalContainerShipsAsAStagedFile() throws IOException {
        for (String name : List.of("old", "new")) {
            Sample.at(build(name, Map.of()).resolve("G/Content/Paks"), "global.utoc")
                    .chunk(ChunkId.of(0, 5), null, name)
                    .write();
        }

        run("patch", at("old"), at("new"), "-o", at("out")).quietly();

        assertThat(names(at("out/staged/G/Content/Paks"))).containsExactly("global.ucas", "global.utoc");
    }

    @Test
    void aFolderOfTheUsersIsNeverReplaced() throws IOException {
        folder("out/staged", Map.of("mine", "mine"));

        run("patch", build("old", Map.of("a", "1")), build("new", Map.of("a", "2")), "-o", at("out"))
                .failed(5, "staged", "another folder");

        assertThat(hashes(at("out"))).containsOnlyKeys("staged/mine");
    }

    @Test
    void noOutputReplacesAStagedFile() throws IOException {
        Path old = build("old", Map.of("Game.sh", "1"));
        Path next = build("new", Map.of("Game.sh", "2"));

        Run.pakfs("snapshot", old, "-o", old.resolve("Game.sh")).failed(5, "would change a source");
        run("diff", old, next, "--html", next.resolve("Game.sh")).failed(5, "would change a source");

        assertThat(old.resolve("Game.sh")).hasContent("1");
        assertThat(next.resolve("Game.sh")).hasContent("2");
    }

    private Path build(String name, Map<String, ?> stagedFiles) throws IOException {
        Sample.at(at(name + "/G/Content/Paks"), "G-Linux.pak")
                .file("G/a.ini", "a")
                .write();
        return folder(name, stagedFiles);
    }
}
