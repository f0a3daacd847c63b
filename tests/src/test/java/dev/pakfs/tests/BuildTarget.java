package dev.pakfs.tests;

import dev.pakfs.bench.cooked.Cooked;
import dev.pakfs.bench.cooked.ZenLayout;
import dev.pakfs.game.Build;
import dev.pakfs.game.BuildOptions;
import dev.pakfs.game.Source;
import dev.pakfs.vfs.KeyRing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A target whose input names things in a build: three packages and a file. */
abstract class BuildTarget extends FuzzTarget {
    final Build build;

    BuildTarget(Path folder) throws IOException {
        super(folder);
        Path store = Sample.at(folder, "a.utoc")
                .add(Cooked.of("/Game/A", "/Game/B"), ZenLayout.UE5_6)
                .add(Cooked.of("/Game/B"), ZenLayout.UE5_6)
                .add(Cooked.of("/Game/Maps/地图"), ZenLayout.UE5_6)
                .file("G/Config/c d.ini", "c")
                .write();
        build = Build.openReadable(List.of(Source.of(store)), BuildOptions.of(KeyRing.EMPTY, warning -> {}));
    }

    @Override
    public void close() {
        build.close();
        super.close();
    }
}
