package dev.hustings.protocol;

/**
 * Marks the messages that their sender repeats on a timer, and of which a second copy tells nothing new. The checker,
 * which fires timers at every moment, drops such a message if an equal one still waits on its link; without that, links
 * would fill without end.
 */
public interface Repeated {}
