package dev.pakfs.bench;

import java.util.List;

record RemoteSuites(Workspace workspace, Settings settings) {
    List<Suite> all() {
        return List.of();
    }
}
