package dev.hustings.cli;

import dev.hustings.files.UserFiles;
import dev.hustings.input.BadInputException;
import dev.hustings.sweep.Plot;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;

/** The folder of {@code --out}. */
final class ResultFolder {
    private final Path folder;

    /** Creates the folder, and refuses it unless each of these files can be written there. */
    ResultFolder(Path folder, Collection<String> names) {
        this.folder = folder;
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
