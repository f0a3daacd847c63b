package dev.pakfs.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.game.content.ViewSettings;
import dev.pakfs.game.query.Lookup;
import dev.pakfs.game.query.Selection;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What a user types to pick files: a glob, a path, a package's name or an id. */
final class PatternTarget extends BuildTarget {
    PatternTarget(Path folder) throws IOException {
        super(folder);
    }

    @Override
    List<byte[]> seeds() {
        return Stream.of("*.{ini,uasset}", "**/Content/[!b-z].u?sset", "G\\Config\\**", "/Game/A.A", "Game/Maps/地图")
                .map(text -> text.getBytes(UTF_8))
                .toList();
    }

    @Override
    void use(byte[] input) throws PakfsException {
        // No argument of a program can hold a NUL.
        String text = new String(input, UTF_8).replace('\0', '0');
        check(
                Selection.of(build, ViewSettings.stored().open(build), List.of(text), List.of()).length > 0,
                "to pick nothing is a refusal");
        try {
            check(!Lookup.of(build, text).claims().isEmpty(), "what is found has an entry");
        } catch (PakfsException e) {
            // A glob names no single file.
        }
    }
}
