/** Partitionable view synchrony in the style of Babaoglu et al.: multicast within views, and two ways to change them. Applications use {@link dev.hustings.views.Views}, {@link dev.hustings.views.GroupRequest} and {@link dev.hustings.views.GroupEvent}. */
@NullMarked
package dev.hustings.views;

import org.jspecify.annotations.NullMarked;
