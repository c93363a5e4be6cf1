"""JupyterHub settings that give each student their own copy of the course. See class.md."""

from lecturekit.course.serving import SETTINGS

c = get_config()  # noqa: F821

c.Spawner.cmd = ["sh", "-c", 'lecturekit copy ~/my-course && exec jupyterhub-singleuser "$@"', "sh"]
c.Spawner.notebook_dir = "~/my-course"
c.Spawner.default_url = "/lab/tree/00_start.ipynb"
c.Spawner.args = ["--ServerApp.kernel_websocket_connection_class=lecturekit.course.serving.PromptConnection"]
c.Spawner.environment = {"OPENBLAS_NUM_THREADS": "1"}  # many small kernels share the cores better than threads do
c.Spawner.environment["JUPYTER_CONFIG_PATH"] = str(SETTINGS)  # no prompt about Jupyter's news
c.Spawner.http_timeout = 120  # a whole class logs in at once
