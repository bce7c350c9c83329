/* Where the functions that we call or replace lie in SDL's table, which only grows at its end.
 * tests/sdl/slots.py finds them, and a test checks each against the installed SDL. */
#ifndef RUN_SLOTS_H
#define RUN_SLOTS_H

// clang-format off
#define SDL_SLOTS(X) \
    X(AudioInit, 34) X(AudioQuit, 35) X(AudioStreamAvailable, 598) X(AudioStreamGet, 596) \
    X(AudioStreamPut, 595) X(CaptureMouse, 535) X(ClearQueuedAudio, 541) X(CloseAudio, 55) \
    X(CloseAudioDevice, 56) X(ConvertPixels, 422) X(ConvertSurfaceFormat, 421) \
    X(CreateColorCursor, 211) X(CreateCursor, 210) X(CreateRGBSurfaceWithFormat, 557) \
    X(CreateRenderer, 260) X(CreateSystemCursor, 212) X(CreateTexture, 265) X(CreateWindow, 470) \
    X(CreateWindowAndRenderer, 259) X(DestroyRenderer, 307) X(DestroyTexture, 306) \
    X(DestroyWindow, 505) X(EventState, 90) X(FreeAudioStream, 599) X(FreeCursor, 216) \
    X(FreeSurface, 403) X(GL_CreateContext, 515) X(GL_LoadLibrary, 509) X(GL_MakeCurrent, 516) \
    X(GameControllerAddMapping, 94) X(GameControllerUpdate, 104) X(GetAudioDeviceStatus, 42) \
    X(GetAudioStatus, 41) X(GetClosestDisplayMode, 465) X(GetCurrentAudioDriver, 36) \
    X(GetCurrentDisplayMode, 464) X(GetCurrentVideoDriver, 457) X(GetCursor, 214) \
    X(GetDefaultCursor, 215) X(GetDesktopDisplayMode, 463) X(GetDisplayBounds, 460) \
    X(GetDisplayMode, 462) X(GetDisplayUsableBounds, 547) X(GetGlobalMouseState, 537) \
    X(GetHintBoolean, 559) X(GetKeyFromScancode, 179) X(GetKeyboardFocus, 175) \
    X(GetKeyboardState, 176) X(GetModState, 177) X(GetMouseFocus, 204) X(GetMouseState, 205) \
    X(GetNumDisplayModes, 461) X(GetNumRenderDrivers, 257) X(GetNumTouchDevices, 446) \
    X(GetNumTouchFingers, 448) X(GetQueuedAudioSize, 540) X(GetRelativeMouseMode, 209) \
    X(GetRelativeMouseState, 206) X(GetRenderDrawColor, 290) X(GetRenderDriverInfo, 258) \
    X(GetRenderTarget, 280) X(GetRendererInfo, 263) X(GetScancodeFromKey, 180) \
    X(GetTextureBlendMode, 273) X(GetTextureScaleMode, 686) X(GetTouchDevice, 447) \
    X(GetTouchDeviceType, 661) X(GetTouchFinger, 449) X(GetTouchName, 797) X(GetVersion, 450) \
    X(GetWindowData, 479) X(GetWindowDisplayMode, 468) X(GetWindowFlags, 474) \
    X(GetWindowFromID, 473) X(GetWindowID, 472) X(GetWindowPosition, 481) X(GetWindowSize, 483) \
    X(GetWindowSurface, 496) X(HideWindow, 490) X(Init, 13) X(InitSubSystem, 14) \
    X(IntersectRect, 253) X(IsGameController, 97) X(JoystickAttachVirtualEx, 811) \
    X(JoystickClose, 174) X(JoystickDetachVirtual, 696) X(JoystickGetDeviceInstanceID, 577) \
    X(JoystickGetGUID, 159) X(JoystickGetGUIDString, 160) X(JoystickInstanceID, 163) \
    X(JoystickOpen, 156) X(JoystickSetVirtualAxis, 698) X(JoystickSetVirtualButton, 699) \
    X(JoystickSetVirtualHat, 700) X(JoystickUpdate, 168) X(LockAudioDevice, 52) \
    X(NewAudioStream, 594) X(NumJoysticks, 154) X(OpenAudio, 37) X(OpenAudioDevice, 40) \
    X(PauseAudio, 43) X(PauseAudioDevice, 44) X(PollEvent, 81) X(PumpEvents, 75) \
    X(PushEvent, 84) X(QueryTexture, 267) X(QueueAudio, 539) X(Quit, 17) X(QuitSubSystem, 15) \
    X(RaiseWindow, 491) X(RenderClear, 293) X(RenderCopy, 302) X(RenderCopyEx, 303) \
    X(RenderCopyExF, 660) X(RenderCopyF, 659) X(RenderDrawLine, 296) X(RenderDrawLineF, 653) \
    X(RenderDrawLines, 297) X(RenderDrawLinesF, 654) X(RenderDrawPoint, 294) \
    X(RenderDrawPointF, 651) X(RenderDrawPoints, 295) X(RenderDrawPointsF, 652) \
    X(RenderDrawRect, 298) X(RenderDrawRectF, 655) X(RenderDrawRects, 299) \
    X(RenderDrawRectsF, 656) X(RenderFillRect, 300) X(RenderFillRectF, 657) \
    X(RenderFillRects, 301) X(RenderFillRectsF, 658) X(RenderFlush, 650) X(RenderGeometry, 759) \
    X(RenderGeometryRaw, 760) X(RenderGetLogicalSize, 282) X(RenderGetViewport, 284) \
    X(RenderGetWindow, 805) X(RenderIsClipEnabled, 530) X(RenderLogicalToWindow, 790) \
    X(RenderPresent, 305) X(RenderReadPixels, 304) X(RenderSetClipRect, 285) \
    X(RenderSetIntegerScale, 553) X(RenderSetLogicalSize, 281) X(RenderSetScale, 287) \
    X(RenderSetVSync, 761) X(RenderSetViewport, 283) X(ResetKeyboard, 820) X(SetCursor, 213) \
    X(SetError, 0) X(SetHintWithPriority, 148) X(SetModState, 178) X(SetRelativeMouseMode, 208) \
    X(SetRenderDrawColor, 289) X(SetRenderTarget, 279) X(SetTextureScaleMode, 685) \
    X(SetWindowData, 478) X(SetWindowDisplayMode, 467) X(SetWindowFullscreen, 495) \
    X(SetWindowPosition, 480) X(SetWindowSize, 482) X(ShowCursor, 217) X(ShowMessageBox, 202) \
    X(ShowSimpleMessageBox, 203) X(ShowWindow, 489) X(UnlockAudioDevice, 54) \
    X(UpdateWindowSurface, 497) X(UpdateWindowSurfaceRects, 498) X(VideoInit, 455) \
    X(VideoQuit, 456) X(Vulkan_LoadLibrary, 583) X(WaitEvent, 82) X(WaitEventTimeout, 83) \
    X(WarpMouseGlobal, 531) X(WarpMouseInWindow, 207) X(WasInit, 16)
// clang-format on

#endif
