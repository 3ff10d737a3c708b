package dev.hustings.cli.history;

import dev.hustings.views.history.GroupHistory;
import java.nio.file.Path;

/**
 * What a history file holds.
 *
 * @param finished whether nothing was left to happen; a file that does not say is taken to be finished
 */
public record HistoryFile(GroupHistory history, boolean finished, int processes, long events) {
    static final int VERSION = 1;

    /**
     * Reads a file, without holding its text.
     *
     * @throws BadInputException naming the place, if the file is not a history
     */
    public static HistoryFile read(Path file) {
        return HistoryReader.read(file);
    }
}
