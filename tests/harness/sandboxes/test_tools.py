from tieout.harness.sandboxes import tools


def test_a_damaged_toolbox_is_built_again(tmp_path, monkeypatch, caplog):
    def copy(folder):
        (folder / "packages").mkdir(parents=True)
        (folder / "packages" / "frame.txt").write_text("whole")

    monkeypatch.setenv("TIEOUT_CACHE", str(tmp_path))
    monkeypatch.setattr(tools, "_copy_python", copy)
    monkeypatch.setattr(tools, "_install_packages", lambda target: None)
    (tools.toolbox() / "packages" / "frame.txt").write_text("")
    tools._built.cache_clear()  # as in the next run
    assert (tools.toolbox() / "packages" / "frame.txt").read_text() == "whole"
    assert "frame.txt has changed" in caplog.text
