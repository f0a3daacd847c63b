package dev.pakfs.tests.fuzz;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.game.log.OpenOrder;
import dev.pakfs.samples.SamplePackage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A recorded run or an order file. */
final class LogTarget extends BuildTarget {
    LogTarget(Path folder) throws IOException {
        super(folder);
    }

    @Override
    List<byte[]> seeds() {
        String path = SamplePackage.path("/Game/A");
        return texts(
                "\"../../../" + path + "\" 1\n\"../../../G/Config/c d.ini\" 2\n",
                "# order\n/Game/B 1\n'D:\\Build\\" + path.replace('/', '\\')
                        + "',2\n/Game/Maps/地图.地图\n0123456789abcdef\n",
                "{\"v\":1,\"op\":\"open\",\"pid\":7,\"path\":\"" + path + "\"}\n{\"v\":1,\"op\":\"read\",\"pa");
    }

    @Override
    void use(byte[] input) throws IOException {
        // A graph remembers every package that it is asked about.
        var graph = new PackageGraph(build.tree(), warning -> {});
        OpenOrder order = OpenOrder.read(saved(input), graph, warning -> {});
        check(order.files().stream().allMatch(build.tree()::isFile), "only files are listed");
        check(order.packages().stream().allMatch(graph::isPresent), "only packages of the build are listed");
    }
}
