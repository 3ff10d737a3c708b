package dev.hustings.cli.sweeps;

import dev.hustings.files.UserFiles;
import dev.hustings.input.BadInputException;
import dev.hustings.sweep.Plot;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** The folder of {@code --out}. */
final class ResultFolder {
    private final Path folder;

    /** The folders that did not exist before, the innermost first. */
    private final List<Path> created;

    /** Creates the folder, and refuses it unless each of these files can be written there. */
    ResultFolder(Path folder, Collection<String> names) {
        this.folder = folder;
        this.created = Stream.iterate(
                        folder.toAbsolutePath().normalize(),
                        path -> path != null && !Files.exists(path, LinkOption.NOFOLLOW_LINKS),
                        Path::getParent)
                .toList();
        try {
            prepare(names);
        } catch (BadInputException refusal) {
            removeIfUnused();
            throw refusal;
        }
    }

    /** Removes the folders that were created for results, if nothing was written there. */
    void removeIfUnused() {
        for (Path path : created) {
            try {
                Files.deleteIfExists(path);
            } catch (IOException inUse) {
                // It holds results, or could never be created.
            }
        }
    }

    private void prepare(Collection<String> names) {
        try {
            Files.createDirectories(folder);
        } catch (FileAlreadyExistsException e) {
            throw new BadInputException(e.getFile() + ": this is a file; name a folder", e);
        } catch (IOException e) {
            throw new BadInputException(folder + ": this folder cannot be created", e);
        }
        for (String name : names) {
            if (name.endsWith(".png")) {
                requirePlottable(file(name));
            } else {
                UserFiles.requireWritable(file(name));
            }
        }
    }

    /** Also keeps Java from looking for a display. */
    static void requirePlottable(Path file) {
        System.setProperty("java.awt.headless", "true");
        Plot.requireWritable(file);
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    void write(String name, String text) {
        try {
            Files.writeString(file(name), text + "\n");
        } catch (IOException e) {
            throw UserFiles.refusal(file(name), e);
        }
    }
}
