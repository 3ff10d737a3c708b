package dev.hustings.cluster.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.election.Leader;
import dev.hustings.engine.Stable;
import dev.hustings.input.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileStoreTest {
    private static final Stable SAVED = new Stable(3, new Leader(7));

    @TempDir
    Path folder;

    @Test
    void aSaveThatWasCutShortLeavesTheOneBefore() throws IOException {
        try (FileStore store = FileStore.open(folder, "a")) {
            assertThat(store.load()).isEmpty();
            store.save(SAVED);
        }
        Files.writeString(folder.resolve("state.next"), "half a sa");

        try (FileStore store = FileStore.open(folder, "a")) {
            assertThat(store.load()).contains(SAVED);
            store.save(Stable.FRESH);
            assertThat(store.load()).contains(Stable.FRESH);
        }
    }

    @Test
    void aFolderThatIsInUseCorruptOrAnothersIsRefused() throws IOException {
        try (FileStore store = FileStore.open(folder, "a")) {
            store.save(SAVED);
            assertThatThrownBy(() -> FileStore.open(folder, "a")).hasMessageContaining("is in use");
        }
        try (FileStore store = FileStore.open(folder, "b")) {
            assertThatThrownBy(store::load).hasMessageContaining("belongs to a, not to b");
            Files.write(folder.resolve("state"), new byte[0]);
            assertThatThrownBy(store::load)
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("is corrupt");
        }
        assertThatThrownBy(() -> FileStore.open(folder.resolve("state"), "a")).hasMessageContaining("is a file");
    }
}
