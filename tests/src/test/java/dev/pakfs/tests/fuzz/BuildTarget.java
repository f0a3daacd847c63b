package dev.pakfs.tests.fuzz;

import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.Source;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.vfs.tree.KeyRing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A target whose input names things in a build: three packages and a file. */
abstract class BuildTarget extends FuzzTarget {
    final Build build;

    BuildTarget(Path folder) throws IOException {
        super(folder);
        Path store = Sample.at(folder, "a.utoc")
                .add(SamplePackage.of("/Game/A", "/Game/B"), SampleZenHeader.UE5_6)
                .add(SamplePackage.of("/Game/B"), SampleZenHeader.UE5_6)
                .add(SamplePackage.of("/Game/Maps/地图"), SampleZenHeader.UE5_6)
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
