from workbench.project.base import Base


class RuleCalls(Base):
    pass
