"""Starting Chromium, for the manual's pictures and the tests."""

from playwright.sync_api import Browser, BrowserType

# Each new window would load the pages of its own address bar, which takes a second of processor time.
_OWN_PAGES = [
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
]
# Chromium heeds only one list, so ours repeats those that Playwright turns off.
_AS_PLAYWRIGHT = [
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView",
    "ThirdPartyStoragePartitioning",
]


def launch(launcher: BrowserType, program: str | None, *flags: str) -> Browser:
    unused = ",".join(_OWN_PAGES + _AS_PLAYWRIGHT)
    return launcher.launch(executable_path=program, args=[f"--disable-features={unused}", *flags])
