package dev.hustings.cluster.leadership;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.util.List;
import org.slf4j.LoggerFactory;

/** The errors that voters log while this is open. */
final class ErrorLog implements AutoCloseable {
    private final Logger logger = (Logger) LoggerFactory.getLogger(Leadership.class);
    private final ListAppender<ILoggingEvent> errors = new ListAppender<>();

    ErrorLog() {
        errors.start();
        logger.setLevel(Level.ERROR);
        logger.addAppender(errors);
    }

    List<String> lines() {
        synchronized (errors) {
            return errors.list.stream().map(ILoggingEvent::getFormattedMessage).toList();
        }
    }

    @Override
    public void close() {
        logger.detachAppender(errors);
        logger.setLevel(null);
    }
}
